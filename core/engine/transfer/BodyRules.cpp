#include "core/engine/transfer/BodyRules.h"

#include "core/archive/ArchiveLayout.h"
#include "core/archive/ExtensionGuess.h"
#include "core/archive/FileExtension.h"
#include "core/archive/FileHash.h"
#include "core/archive/Restamp.h"
#include "core/domain/Text.h"
#include "core/http/ContentDisposition.h"

#include <QFile>

namespace pulldesk {
namespace {

/// Something on the way may have unpacked a .gz.
QString fittingName(const QString& name, const ContentSample& sample)
{
    return beginsAsGzip(sample.head) ? name : unpackedName(name).value_or(name);
}

} // namespace

QString requestedName(const TransferPlan& plan)
{
    return plan.file ? plan.file->fileName : fileNameInUrl(plan.document.url);
}

QString nameOfBody(const QStringList& offered, const QString& path, const ContentSample& sample,
                   const QByteArray& contentType)
{
    QString name = fittingName(chooseFileName(offered, {}), sample);
    if (!extensionOf(name).isEmpty())
        return name;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? name + guessExtension(file, sample, contentType) : name;
}

std::optional<Revision> originalOfRestamped(const ArchiveFolder& archive, const QString& part,
                                            const QList<Revision>& stored)
{
    const auto original = std::ranges::find_if(stored, [&](const Revision& revision) {
        // What someone has edited in the archive proves nothing about what was received.
        const QString path = archive.absolute(revision.path);
        return isRestamped(path, archive.workingPath(part)) && hasContent(path, revision.size, revision.sha256);
    });
    return original == stored.end() ? std::nullopt : std::optional(*original);
}

ContentClaims claimsAbout(const TransferPlan& plan, const WholeBody& body, const BodyFacts& facts)
{
    const QString storedName = plan.current ? plan.current->path.section(u'/', -1) : QString();
    return {fittingName(requestedName(plan), body.sample),
            fittingName(facts.servedName.value_or(QString()), body.sample), fittingName(storedName, body.sample),
            facts.contentType};
}

std::optional<Failure> refusalAsOverruled(const TransferPlan& plan, const WholeBody& body)
{
    if (!plan.overruled)
        return std::nullopt;
    if (plan.overruled->sha256 == body.sha256) {
        return Failure(ErrorKind::UnexpectedContent,
                       Tr::tr("The file that was supplied by hand is gone from the archive, and "
                              "the source still has only the one before it. Supply it again."));
    }
    if (plan.overruled->sha256.isEmpty()) {
        return Failure(
            ErrorKind::UnexpectedContent,
            Tr::tr("Its link was given as %1, and %2 has been supplied by hand since. Accept the link's file "
                   "only if it is the later one.")
                .arg(displayName(*plan.overruled), displayName(plan.current.value())));
    }
    return std::nullopt;
}

Publication publicationOf(const TransferPlan& plan, const WholeBody& body, const BodyFacts& facts,
                          const QString& fileName, const Validators& validators)
{
    Publication publication{.document = plan.document.id,
                            .workingName = plan.archive.partName(plan.document),
                            .fileName = fileName,
                            .validators = validators,
                            .marker = plan.marker(),
                            .checkedAt = plan.checkedAt()};
    publication.size = body.sample.size;
    publication.sha256 = body.sha256;
    publication.originalName = plan.file ? plan.file->fileName : facts.servedName;
    if (plan.file)
        publication.edition = plan.document.facts.edition;
    return publication;
}

} // namespace pulldesk
