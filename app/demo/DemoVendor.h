#pragma once

#include "core/domain/Clock.h"
#include "core/domain/RegisterRow.h"

#include <QThread>

namespace pulldesk::demo {

/// A vendor with a few projects and the usual troubles, on loopback, served from a thread of its own for as long as
/// this object lives.
///
/// The troubles suit a policy of four attempts and a base delay of 1.5 s: what can recover does so within one pull,
/// and the rest are dead letters within 20 seconds. What a re-enqueue cures fails only the first time it is asked for.
class DemoVendor : public QObject
{
    Q_OBJECT

public:
    /// `clock` dates the register, and times revisions, the quota and signed links.
    explicit DemoVendor(const Clock& clock, QObject* parent = nullptr);
    ~DemoVendor() override;

    /// False if the system gave it no ports, in which case no document can be reached.
    bool isListening() const { return m_isListening; }

    /// The register's rows, in the order in which to pull them. The ports differ from run to run.
    QList<RegisterRow> documents() const { return m_documents; }

private:
    Q_DISABLE_COPY_MOVE(DemoVendor)

    QList<RegisterRow> m_documents;
    bool m_isListening = false;
    QThread m_thread;
};

} // namespace pulldesk::demo
