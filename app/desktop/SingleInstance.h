#pragma once

#include "core/engine/DataFolder.h"

#include <QLocalServer>
#include <QLockFile>

namespace pulldesk::desktop {

/// One window for each data folder.
class SingleInstance : public QObject
{
    Q_OBJECT

public:
    explicit SingleInstance(const DataFolder& folder);

    /// False if another process has the window.
    bool claim();
    /// Asks that process to bring its window forward. It blocks, as there is nothing else to do before exiting.
    bool callOther() const;

signals:
    void called();

private:
    QString m_name;
    QString m_lockPath;
    FolderLock m_lock;
    QLocalServer m_server;
};

} // namespace pulldesk::desktop
