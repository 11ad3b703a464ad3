#pragma once

#include "tests/engine/ModelSources.h"

namespace pulldesk::test {

/// What is known of one document without asking the engine.
struct Tracked
{
    Published* source = nullptr;
    DocumentId id;
    int pullsAskedFor = 0;
    bool wasDamaged = false;
    std::optional<Instant> checkBeforeDamage; ///< Nobody can know of the damage while this is the last check.

    QByteArray says(const char* fault) const { return source->path + ' ' + fault; }
};

/// One seed's story: a person, a clock and three unreliable sources act at random. The seed fixes the actions and the
/// faults, though not how threads interleave.
class Story
{
public:
    /// `spareSlots` are for segments, beside the one to three that each host has.
    explicit Story(quint32 seed, int spareSlots = 0);

    void act();
    /// Has a large file split, and may change it or kill the engine midway.
    void splitDownload();
    /// The same, with the sources on their best behaviour until then.
    void splitDownloadInPeace();
    /// Ends the faults, and lets the engine finish.
    void calmDown();
    void askFor(Tracked& document);

    EngineFixture& rig() { return m_rig; }
    int segmentsServed() const { return m_sources.segmentsServed(); }
    int cap() const { return m_cap; }
    DocumentId listing() const { return m_listing; }
    QList<Tracked>& documents() { return m_documents; }
    const QByteArrayList& edits() const { return m_edits; }

private:
    int roll(int sides) { return m_random.bounded(sides); }
    Tracked& anyDocument() { return m_documents[roll(int(m_documents.size()))]; }
    bool isRunning() const { return m_rig.engine && m_rig.engine->isRunning(); }
    void restart() { m_rig.restart({.seed = m_random.generate(), .briskAfter = 1}); }
    void publish(Published& source);
    void triage();
    void handOver(Tracked& document);
    void damage(Tracked& document);
    void setClock();
    void unmount();
    void disturb();
    void awaitEvents(int count);
    void readLastRequests();

    QRandomGenerator m_random;
    int m_cap = 1 + roll(5);
    int m_slotsPerHost;
    EngineFixture m_rig;
    ModelSources m_sources;
    DocumentId m_listing;
    QList<Tracked> m_documents;
    QByteArrayList m_edits; ///< What people have written into the archive, none of which may be lost.
    int m_writes = 0;
};

} // namespace pulldesk::test
