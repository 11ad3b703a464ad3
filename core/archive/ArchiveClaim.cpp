#include "core/archive/ArchiveClaim.h"

#include "core/domain/Text.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSysInfo>
#include <QTemporaryFile>

namespace pulldesk {

constexpr auto lastWriteName = "last-write.json"_L1;

struct ArchiveClaim::Claimant
{
    QString computer;
    QString dataDir;
    qint64 process = 0;
    Instant renewedAt;
    QString id;
    QString team;

    QString name() const
    {
        return Tr::tr("Pulldesk on %1 (data folder %2)").arg(singleLine(computer), singleLine(dataDir));
    }

    Error refusal() const
    {
        return {
            Tr::tr("%1 is using this archive. Close it there, or resume the archive here to take over.").arg(name())};
    }
};

ArchiveClaim::ArchiveClaim(const ArchiveFolder& archive, QString dataDir)
    : m_archive(archive)
    , m_path(archive.workingPath(u"in-use.json"_s))
    , m_dataDir(std::move(dataDir))
{
}

std::optional<ArchiveClaim::Claimant> ArchiveClaim::read(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QJsonObject claim = QJsonDocument::fromJson(file.read(65'536)).object();
    if (claim.isEmpty())
        return std::nullopt;
    return Claimant{claim[u"computer"].toString(),
                    claim[u"data_dir"].toString(),
                    claim[u"process"].toInteger(),
                    toInstant(QDateTime::fromString(claim[u"renewed_at"].toString(), Qt::ISODateWithMs)),
                    claim[u"id"].toString(),
                    claim[u"team"].toString()};
}

bool ArchiveClaim::isOurs(const Claimant& claimant) const
{
    if (!claimant.team.isEmpty() && claimant.team == m_archive.team())
        return true;
    return claimant.computer == QSysInfo::machineHostName() && claimant.dataDir == m_dataDir;
}

bool ArchiveClaim::hasLapsed() const
{
    QTemporaryFile clock(m_archive.workingPath(u"probe-XXXXXX.tmp"_s));
    const bool written = clock.open() && clock.putChar('p') && clock.flush();
    const QDateTime now = written ? QFileInfo(clock.fileName()).lastModified() : QDateTime::currentDateTimeUtc();
    return std::chrono::abs(toInstant(now) - toInstant(QFileInfo(m_path).lastModified())) >= lifetime;
}

bool ArchiveClaim::keepsUsOut(const Claimant& claimant) const
{
    const bool died = claimant.computer == QSysInfo::machineHostName() && !isProcessRunning(claimant.process);
    return !isOurs(claimant) && !died && !hasLapsed();
}

Result<void> ArchiveClaim::checkFree() const
{
    if (auto ours = m_archive.checkKeeper(); !ours)
        return ours;
    if (const auto holder = read(m_path); holder && keepsUsOut(*holder))
        return holder->refusal();
    return {};
}

Result<void> ArchiveClaim::take(Instant now, bool takeOver) const
{
    if (auto unused = takeOver ? Result<void>() : checkFree(); !unused)
        return unused;
    if (takeOver && !m_archive.checkKeeper())
        m_archive.becomeKeeper();
    m_archive.keepIfFree();
    if (const auto holder = read(m_path); holder && isOurs(*holder)
                                          && holder->process == QCoreApplication::applicationPid()
                                          && std::chrono::abs(now - holder->renewedAt) < lifetime / 10)
        return {};

    write(m_path, {}, now);

    // Of two that claim at once, the later writer wins. An archive that cannot be written is found out elsewhere.
    if (const auto winner = read(m_path); winner && !isOurs(*winner))
        return winner->refusal();
    return {};
}

void ArchiveClaim::release() const
{
    if (const auto holder = read(m_path); holder && isOurs(*holder))
        QFile::remove(m_path);
}

void ArchiveClaim::write(const QString& path, const QString& id, Instant now) const
{
    const QJsonObject claim{{u"computer"_s, QSysInfo::machineHostName()},
                            {u"data_dir"_s, m_dataDir},
                            {u"process"_s, QCoreApplication::applicationPid()},
                            {u"renewed_at"_s, toIsoString(now)},
                            {u"id"_s, id},
                            {u"team"_s, m_archive.team()}};
    // Written in place and padded, so that a reader never finds it absent, empty or with an old tail.
    if (QFile file(path); file.open(QIODevice::ReadWrite))
        file.write(QJsonDocument(claim).toJson().leftJustified(file.size()));
}

void ArchiveClaim::signWrite(const QString& id, Instant now) const
{
    write(m_archive.workingPath(lastWriteName), id, now);
}

std::optional<ArchiveWrite> ArchiveClaim::lastWrite() const
{
    const auto writer = read(m_archive.workingPath(lastWriteName));
    return writer ? std::optional(ArchiveWrite{writer->id, writer->name(), isOurs(*writer)}) : std::nullopt;
}

} // namespace pulldesk
