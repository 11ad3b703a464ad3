#include "core/engine/team/Membership.h"

#include "core/archive/FileSystem.h"
#include "core/domain/Text.h"
#include "core/engine/DatabaseSwap.h"
#include "core/engine/Desk.h"
#include "core/engine/KnownArchive.h"
#include "core/engine/team/TeamArchive.h"
#include "core/engine/team/TeamLink.h"
#include "core/store/Schema.h"
#include "core/store/TeamCopy.h"

#include <QDir>
#include <QLockFile>
#include <QSysInfo>
#include <QUuid>

namespace pulldesk {
namespace {

using TeamContents = TeamSurvey::Contents;
using RequestKind = TeamRequest::Kind;

Result<void> checkGivesCopy(Stores& team)
{
    try {
        team.database.version();
        return {};
    } catch (const StoreError& error) {
        return Error{Tr::tr("%1 To leave without the server, give a backup.").arg(error.message())};
    }
}

QString describeLoss(const QString& backupPath)
{
    const auto backup = inspectBackup(backupPath);
    if (!backup)
        return {};
    return Tr::tr("The backup has %1 and %2. Whatever the team did after it is not here.")
        .arg(counted(backup->documents, Tr::tr("%1 document"), Tr::tr("%1 documents")),
             counted(backup->revisions, Tr::tr("%1 revision"), Tr::tr("%1 revisions")));
}

/// One request, with the link that it leads to.
class MembershipChange
{
public:
    MembershipChange(DataFolder folder, TeamRequest request)
        : m_folder(std::move(folder))
        , m_request(std::move(request))
    {
    }

    Result<SecretStorage> check();
    Result<TeamOutcome> carryOut(const PasswordEntry& kept, const Clock& clock);

private:
    void chooseLink();
    TeamAddress address(const QString& team) const;
    Result<void> checkCreate(Stores& server) const;
    Result<void> checkJoin();
    Result<void> checkNobodyRuns(Stores& team) const;
    Result<void> findArchive(Stores& team, const QString& suggestion);
    Result<void> create(const Clock& clock);
    Result<void> join(const Clock& clock);
    Result<void> leave(const Clock& clock);
    /// Returns whether the team is known to have no other member.
    bool signOffAsTheLast() const;
    Result<void> restore();
    void settleIn();
    QString ownArchivePath() const { return m_folder.archiveOf({.archiveDir = m_own.value(u"archive-dir"_s)}); }
    QString scratchCopy() const { return m_folder.path() + "/team-copy.db"_L1; }

    DataFolder m_folder;
    TeamRequest m_request;
    std::optional<TeamLink> m_present;
    TeamLink m_link;
    std::shared_ptr<TeamSession> m_session = std::make_shared<TeamSession>();
    SettingsStore::Values m_own;
    TeamOutcome m_outcome;
};

Result<SecretStorage> MembershipChange::check()
{
    if (const auto prepared = m_folder.prepare(); !prepared)
        return Error{prepared.error().message};
    if (m_folder.isInTeam())
        m_present = m_folder.teamLink();
    m_own = Stores(m_folder.database()).settings.own();

    Result<void> sound;
    if (m_request.kind == RequestKind::Leave || m_request.kind == RequestKind::Restore) {
        if (!m_present)
            return Error{Tr::tr("This data folder is in no team.")};
        Stores team(m_folder.database());
        if (const auto backup = m_request.backup.isEmpty() ? BackupSummary() : inspectBackup(m_request.backup); !backup)
            return backup.error();
        if (m_request.kind == RequestKind::Restore)
            sound = checkNobodyRuns(team);
        else if (m_request.backup.isEmpty())
            sound = checkGivesCopy(team);
    } else if (m_present && m_request.kind == RequestKind::Create) {
        return Error{Tr::tr("This data folder is in a team already. Leave that first.")};
    } else {
        chooseLink();
        sound = m_link.provideAuthorities(m_folder.teamAuthoritiesPath());
        if (Stores server(address({})); sound)
            sound = m_request.kind == RequestKind::Create ? checkCreate(server) : checkJoin();
    }
    if (!sound)
        return sound.error();
    return fromKey<SecretStorage>(m_own.value(u"secret-store"_s)).value_or(Settings().secretStorage);
}

void MembershipChange::chooseLink()
{
    m_link = m_present.value_or(TeamLink{.salt = QUuid::createUuid().toString(QUuid::Id128)});
    // A stored password goes to no other server or role than the one it was given for.
    const bool keepsPassword = m_request.password.isEmpty() && m_link.url.authority() == m_request.url.authority();
    m_link.url = m_request.url;
    if (!keepsPassword)
        m_outcome.droppedPassword = std::exchange(m_link.password, {});
    m_session->startOver(keepsPassword                  ? m_folder.teamSession()->password()
                         : m_request.password.isEmpty() ? teamPasswordFromEnvironment()
                                                        : m_request.password);
}

TeamAddress MembershipChange::address(const QString& team) const
{
    TeamAddress address = m_folder.addressOf(m_link);
    address.team = team;
    address.session = m_session;
    return address;
}

Result<void> MembershipChange::checkCreate(Stores& server) const
{
    const TeamContents contents = server.team.survey().contents;
    if (contents == TeamContents::Team)
        return Error{Tr::tr("That database is in use: it has a team already. Join it, or ask for an empty database.")};
    if (contents == TeamContents::Other)
        return Error{Tr::tr("That database is in use: it has another program's tables. Ask for an empty one.")};
    return {};
}

Result<void> MembershipChange::checkJoin()
{
    const TeamSurvey survey = Stores(address({})).team.survey();
    if (survey.contents != TeamContents::Team)
        return Error{Tr::tr("That database has no team yet. Whoever has the records creates it first.")};
    if (m_present && m_present->team != survey.team)
        return Error{Tr::tr("This data folder is in another team. Leave that first.")};
    if (!m_present && !m_request.setsOwnAside && !Stores(m_folder.databasePath()).documentView.isEmpty()) {
        return Error{Tr::tr("This data folder has documents of its own, which joining would put out of sight. Export "
                            "its set-up first, if the team is to pull them too. Then join with its records set aside "
                            "(the tick box, or --set-aside), which keeps their file, and import that set-up.")};
    }
    m_link.team = survey.team;
    Stores team(address(survey.team));
    if (auto found = findArchive(team, survey.archive); !found)
        return found;
    if (chosenArchive(team, ownArchivePath()).belongsToOthers())
        m_outcome.advice = ArchiveFolder::keptByOthersAdvice();
    return {};
}

Result<void> MembershipChange::findArchive(Stores& team, const QString& suggestion)
{
    const QString key = u"archive-dir"_s;
    if (!m_request.archiveDir.isEmpty()) {
        m_own.insert(key, archivePathOf(m_request.archiveDir));
        return checkIsTeamsArchive(team, m_own.value(key));
    }
    if (checkIsTeamsArchive(team, ownArchivePath()))
        return {};
    if (checkIsTeamsArchive(team, suggestion))
        m_own.insert(key, suggestion);
    else
        m_outcome.advice = Tr::tr("The team's archive was not found, so this workstation cannot open or store files "
                                  "yet. Set the archive folder to its path from here; a colleague has it at %1.")
                               .arg(QDir::toNativeSeparators(suggestion));
    return {};
}

Result<void> MembershipChange::checkNobodyRuns(Stores& team) const
{
    QStringList names;
    for (const Member& member : team.team.members()) {
        if (member.isOnline && !member.isThisOne)
            names << member.name();
    }
    if (names.isEmpty())
        return {};
    return Error{Tr::tr("A restore takes the whole team back. First close Pulldesk everywhere; it still runs for %1.")
                     .arg(names.join(u", "))};
}

Result<TeamOutcome> MembershipChange::carryOut(const PasswordEntry& kept, const Clock& clock)
{
    if (const auto checked = check(); !checked)
        return checked.error();
    const auto locks = m_folder.lockOut();
    if (!locks)
        return locks.error();
    if (m_folder.isInTeam() != m_present.has_value())
        return Error{Tr::tr("Another program has just changed this data folder's team.")};
    if (!kept.key.isEmpty())
        m_link.password = kept;

    const auto tidy = qScopeGuard([this] { QFile::remove(scratchCopy()); });
    const Result<void> done = m_request.kind == RequestKind::Create  ? create(clock)
                              : m_request.kind == RequestKind::Join  ? join(clock)
                              : m_request.kind == RequestKind::Leave ? leave(clock)
                                                                     : restore();
    if (!done)
        return done.error();
    return m_outcome;
}

// Until the link is written the folder goes on alone, and the copy counts as unfinished, which may be replaced.
Result<void> MembershipChange::create(const Clock& clock)
{
    if (const auto sound = inspectDatabase(m_folder.databasePath(), Inspection::Thorough); !sound)
        return Error{sound.error().message};
    Stores own(m_folder.databasePath());
    if (auto marked = giveArchiveIdentity(own, m_folder); !marked)
        return marked;
    if (own.settings.memo(Memo::ScheduleZone).isEmpty())
        own.settings.setMemo(Memo::ScheduleZone, QString::fromUtf8(clock.zone().id()));
    const ArchiveFolder archive = knownArchive(own, m_folder);
    m_link.team = QUuid::createUuid().toString(QUuid::WithoutBraces);

    // Under the file's write lock, so that no command comes between the copy and the link.
    auto linked = own.database.transact([&] {
        Stores server(address({}));
        const Result<void> copied = server.database.transact([&] {
            Result<void> empty = checkCreate(server);
            if (empty) {
                server.team.actAsOwner();
                server.team.found(m_link.team, archive.root());
                copyToTeam(own.database, server.database);
            }
            return empty;
        });
        return copied ? m_link.write(m_folder.teamPath(), own.settings.own()) : copied;
    });
    if (!linked)
        return linked;
    settleIn();
    // Only now, as the mark would keep out a data folder that has to go on alone.
    if (archive.checkIsThere() && archive.checkKeeper())
        ArchiveFolder(archive.root(), {}, {.keeper = m_link.team}).becomeKeeper();
    if (archive.root() == m_folder.defaultArchive()) {
        m_outcome.advice = Tr::tr("The archive is within this data folder, where colleagues cannot reach it. Move it "
                                  "to a shared drive: pulldesk-cli config archive-dir FOLDER --move");
    }
    return {};
}

Result<void> MembershipChange::join(const Clock& clock)
{
    // Today's backup would pass for the team's. The database that it was made of is kept.
    if (!m_present)
        QFile::remove(m_folder.dailyBackupPath(clock.now()));
    auto linked = m_link.write(m_folder.teamPath(), m_own);
    if (linked)
        settleIn();
    return linked;
}

void MembershipChange::settleIn()
{
    (void)flushFolders({m_folder.path()});
    m_folder.teamSession()->startOver(m_session->password());
    try {
        Stores team(m_folder.database());
        enrol(team);
    } catch (const StoreError&) {
        // The folder is in the team all the same, and its engine enrols it.
    }
}

Result<void> MembershipChange::leave(const Clock& clock)
{
    const bool hasServer = m_request.backup.isEmpty();
    if (auto copied = hasServer ? copyDatabase(m_folder.database(), scratchCopy()) : Result<void>(); !copied)
        return copied;
    const auto kept = m_folder.replaceDatabase(hasServer ? scratchCopy() : m_request.backup);
    if (!kept)
        return kept.error();
    if (const auto upgraded = upgradeDatabase(m_folder.databasePath()); !upgraded)
        return Error{upgraded.error().message};
    Stores own(m_folder.databasePath());
    own.database.transact(
        [&] {
            own.settings.replaceOwnRows(m_own);
            // No other member has this name, and leaving again after a kill gives the same.
            own.settings.setMemo(Memo::KeeperName, m_folder.addressOf(m_present.value()).member);
        },
        Database::Commit::Durable);

    m_outcome.advice = settleKeeper(own, m_folder, {m_present->team, signOffAsTheLast(), clock.now()});
    if (!hasServer)
        m_outcome.advice = (describeLoss(m_request.backup) + u' ' + m_outcome.advice).trimmed();
    if (QFile link(m_folder.teamPath()); !link.remove())
        return Error{
            Tr::tr("%1 cannot be removed: %2").arg(QDir::toNativeSeparators(link.fileName()), link.errorString())};
    (void)flushFolders({m_folder.path()});
    m_folder.teamSession()->startOver({});
    m_outcome.kept = *kept;
    m_outcome.droppedPassword = m_present->password;
    return {};
}

bool MembershipChange::signOffAsTheLast() const
{
    try {
        Stores team(m_folder.database());
        team.team.markLeft();
        return team.team.members().isEmpty();
    } catch (const StoreError&) {
        if (m_request.backup.isEmpty())
            throw;
        // A server that refuses this workstation, or is out of its reach, may still serve the others.
        return false;
    }
}

Result<void> MembershipChange::restore()
{
    if (auto copied = copyDatabase(m_request.backup, scratchCopy()); !copied)
        return copied;
    Stores backup(scratchCopy());
    migrate(backup.database, migrations());

    Stores team(m_folder.database());
    if (auto followed = followArchiveMoves(backup, knownArchive(team, m_folder)); !followed)
        return followed;
    m_outcome.kept = keptDatabasePath(m_folder.databasePath());
    return team.database.transact([&]() -> Result<void> {
        if (auto alone = checkNobodyRuns(team); !alone)
            return alone;
        if (!team.team.tryLockPuller())
            return Error{Tr::tr("A workstation is pulling for the team. Close Pulldesk there first.")};
        copyFromTeam(team.database, m_outcome.kept);
        team.team.actAsOwner();
        copyToTeam(backup.database, team.database);
        team.settings.forgetTheMoment();
        return {};
    });
}

template<typename Step>
auto withFaultsAsErrors(Step step) -> decltype(step())
{
    try {
        return step();
    } catch (const StoreError& error) {
        return Error{error.message()};
    }
}

} // namespace

Result<SecretStorage> checkMembershipChange(const DataFolder& folder, const TeamRequest& request)
{
    return withFaultsAsErrors([&] { return MembershipChange(folder, request).check(); });
}

Result<TeamOutcome> changeMembership(const DataFolder& folder, const TeamRequest& request, const PasswordEntry& kept,
                                     const Clock& clock)
{
    return withFaultsAsErrors([&] { return MembershipChange(folder, request).carryOut(kept, clock); });
}

Member enrol(Stores& stores)
{
    Member member{.person = Desk::currentUser(), .computer = singleLine(QSysInfo::machineHostName())};
    member.id = stores.team.enrol(member.person, member.computer);
    return member;
}

QString teamPasswordFromEnvironment()
{
    return qEnvironmentVariable("PULLDESK_TEAM_PASSWORD");
}

} // namespace pulldesk
