#pragma once

#include "core/domain/Pull.h"
#include "core/domain/Team.h"

namespace pulldesk {

class Database;

/// What a PostgreSQL database turns out to hold.
struct TeamSurvey
{
    enum class Contents {
        Nothing,
        UnfinishedTeam, ///< A copy that no data folder has come to use.
        Team,
        Other,
    };

    Contents contents = Contents::Nothing;
    QString team;
    QString archive; ///< Where whoever chose it has it, as a suggestion for those who join.
};

struct LastPuller
{
    std::optional<MemberId> member;
    bool hasResigned = true; ///< It has ended all its work, so nobody need wait for that.
};

/// What only a team's database has: the team, its members, and who pulls. Being online and pulling are locks of the
/// connection, so they end with it.
class TeamStore
{
public:
    explicit TeamStore(Database& database)
        : m_db(database)
    {
    }

    TeamSurvey survey();
    /// Within a transaction: what is made from now on belongs to the database's owner, and so to all of that role.
    void actAsOwner();
    /// Within a transaction. It takes the place of an unfinished one.
    void found(const QString& team, const QString& archive);
    void suggestArchive(const QString& archive);

    /// Adds this data folder, or brings its names up to date.
    MemberId enrol(const QString& person, const QString& computer);
    void markLeft();
    QList<Member> members();
    /// None for a database that is no team's.
    std::optional<Member> puller();

    /// The server ends this connection once it has been silent for so long.
    void limitSilence(Duration silence);
    /// Returns once the server has answered, also within a transaction.
    void ping();
    /// Counts the member as online, with this rank in place of `former`.
    void sit(MemberId member, Rank rank, std::optional<Rank> former);
    bool isOutranked(Rank rank);
    bool tryLockPuller();
    void unlockPuller();
    /// Ends all the locks at once. The server notices a closed connection only a moment later.
    void stand();
    LastPuller lastPuller();
    void setPuller(const LastPuller& puller);

    /// For the other members to show. It is no change of the database, and lapses within seconds.
    void shareProgress(const QList<TransferProgress>& transfers);
    QList<TransferProgress> progress();

private:
    Database& m_db;
};

} // namespace pulldesk
