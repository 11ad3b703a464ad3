#include "core/archive/StoredFile.h"

#include "core/archive/FileHash.h"

namespace pulldesk {

FileCondition glanceAt(const ArchiveFolder& archive, const Revision& revision)
{
    const auto stamp = stampOf(archive.absolute(revision.path));
    if (!stamp || stamp->size == 0)
        return {FileState::Lost};
    if (stamp == revision.condition.stamp)
        return revision.condition;
    return {stamp->size == revision.size ? revision.condition.state : FileState::Changed};
}

FileCondition examine(const ArchiveFolder& archive, const Revision& revision, const QList<Revision>& earlier)
{
    const QString path = archive.absolute(revision.path);
    // Taken before the hash, so that a change during it shows next time.
    const auto stamp = stampOf(path);
    if (!stamp || stamp->size == 0 || stamp == revision.condition.stamp)
        return glanceAt(archive, revision);
    if (stamp->size != revision.size && std::ranges::count(earlier, stamp->size, &Revision::size) == 0)
        return {FileState::Changed, stamp};

    const auto digest = hashFile(path);
    if (!digest)
        return {FileState::Changed};
    const QString sha256 = QString::fromLatin1(digest->toHex());
    if (sha256 == revision.sha256)
        return {FileState::Intact, stamp};
    return {std::ranges::count(earlier, sha256, &Revision::sha256) > 0 ? FileState::Lost : FileState::Changed, stamp};
}

QList<Revision> survey(const ArchiveFolder& archive, const QList<Revision>& revisions)
{
    QList<Revision> news;
    for (const Revision& revision : revisions) {
        if (const FileCondition condition = glanceAt(archive, revision); condition != revision.condition)
            news.emplace_back(revision).condition = condition;
    }
    return news;
}

QList<Revision> surveyNewFolder(const ArchiveFolder& archive, const QList<Revision>& all)
{
    QHash<DocumentId, QList<Revision>> earlier;
    for (const Revision& revision : all) {
        if (!revision.current)
            earlier[revision.document] << revision;
    }
    QList<Revision> news;
    for (const Revision& revision : all) {
        if (!revision.current)
            continue;
        const QList<Revision> others = earlier.value(revision.document);
        FileCondition condition = glanceAt(archive, revision);
        if (condition.state != FileState::Intact || std::ranges::count(others, revision.size, &Revision::size) > 0)
            condition = examine(archive, revision, others);
        if (condition != revision.condition)
            news.emplace_back(revision).condition = condition;
    }
    return news;
}

} // namespace pulldesk
