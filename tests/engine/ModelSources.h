#pragma once

#include "tests/support/EngineFixture.h"

namespace pulldesk::test {

/// One document as its source knows it.
struct Published
{
    /// A reply that gave, or vouched for, some content.
    struct Answer
    {
        Instant at;
        QByteArray content;
        bool isGenuine = true; ///< False for a sign-in page and the like.
        bool wasHeard = true;  ///< False where a crash may have cut it off.
        qsizetype version = 0; ///< For a list: the place of that content among the versions.
    };

    Site* site = nullptr;
    QByteArray path;
    bool isAtVendor = false;
    QByteArrayList versions; ///< As they were published, no two neighbours alike.
    QList<Answer> answers;
    int rangesOfLargeFile = 0; ///< Requests that may have been segments, and so no tries.
};

/// Two sites of plain links and a vendor with a list, all unreliable. They remember what they have answered, and fail
/// the test if they are asked during a wait that they named.
class ModelSources
{
public:
    static constexpr int linkCount = 7;
    static constexpr int vendorFileCount = 3;
    static constexpr qsizetype largeSize = 4'400'000;
    static constexpr qsizetype stallsAfter = 300'000;

    struct Options
    {
        quint32 seed = 0;
        bool isAskedInParallel = false;
        /// Whether the vendor's link leads to the version that it last listed, or to its latest.
        bool pinsVersions = false;
    };

    ModelSources(EngineFixture& rig, const Options& options);

    QList<Published> documents; ///< The links, then the vendor's files in the order of its list.
    int faultPercent = 0;
    const Site* siteDown = nullptr;

    Account vendorAccount() const;
    void publish(Published& document, const QByteArray& content);
    /// The same at this very instant, for a link that is being downloaded.
    static void replace(Published& document, const QByteArray& content);
    /// The next sound reply with a large file stalls, until release().
    void stallNextLargeFile() { m_stall = Stall::Next; }
    bool hasStalled() const { return m_stall == Stall::Now; }
    void release();
    /// How many ranges have been served beside a stalled reply.
    int segmentsServed() const { return m_segmentsServed; }
    /// The replies given during `action` may never be read, so they tell nothing and their waits bind nobody.
    void whileCutOff(const std::function<void()>& action);

private:
    enum class Stall { None, Next, Now };

    /// For one path, or for all. Its times are uptimes, as the clock gets set.
    struct NamedWait
    {
        const Site* site = nullptr;
        QByteArray path;
        Duration from{};
        Duration until{};
    };

    demo::Reply answer(Site& site, const demo::Request& request);
    std::optional<demo::Reply> fault(Site& site, const demo::Request& request);
    void remember(const Site& site, const demo::Request& request, const demo::Reply& reply);
    void checkWaits(const Site& site, const QByteArray& path);
    void writeList();
    void writeLinks();

    FakeClock& m_clock;
    Options m_options;
    Site m_vendor;
    QList<NamedWait> m_waits;
    bool m_isCutOff = false;
    Stall m_stall = Stall::None;
    int m_segmentsServed = 0;
};

} // namespace pulldesk::test
