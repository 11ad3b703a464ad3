#include "app/demo/DocumentContent.h"

#include "app/demo/server/SamplePdf.h"

#include <QLocale>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

QString dollars(qint64 amount)
{
    return u'$' + QLocale(QLocale::English, QLocale::UnitedStates).toString(amount) + u".00"_s;
}

/// `seed` varies the figures from one document to the next.
QStringList formFields(const CatalogueEntry& entry, int revision, qint64 seed)
{
    switch (entry.type) {
    case DocumentType::Rfi:
        return {u"From: General contractor"_s, u"To: Architect of record"_s,
                u"Question: The drawings and field conditions do not agree. Please advise how to proceed."_s,
                revision == 1 ? u"Status: Open"_s
                              : u"Status: Answered. Proceed as shown on sketch SK-%1."_s.arg(revision)};
    case DocumentType::Submittal:
        return {u"Spec section: "_s + entry.number.section(u'-', 0, 0), u"From: General contractor"_s,
                u"Lead time: %1 weeks"_s.arg(4 + seed % 12),
                revision == 1 ? u"Status: Submitted for review"_s : u"Status: Approved as noted"_s};
    case DocumentType::ChangeOrder:
        return {u"Contract sum: Increased by "_s + dollars(8'000 + seed),
                u"Contract time: Extended by %1 days"_s.arg(2 + seed % 9), u"Status: Approved"_s};
    case DocumentType::PayApp: {
        const qint64 completed = 400'000 + seed * 20;
        return {u"Work this period: "_s + dollars(completed), u"Retainage at 5%: "_s + dollars(completed / 20),
                u"Payment due: "_s + dollars(completed - completed / 20)};
    }
    case DocumentType::DrawingSet:
        return {u"Scale: As noted"_s,
                revision == 1 ? u"Issue: Construction documents"_s : u"Issue: Bulletin %1"_s.arg(revision - 1),
                u"Do not scale the drawings. Verify all dimensions in the field."_s};
    case DocumentType::Takeoff:
        return {u"Basis: Construction documents"_s, u"Line items: %1"_s.arg(20 + seed % 140),
                u"Estimated cost: "_s + dollars(150'000 + seed * 12)};
    case DocumentType::Specification:
    case DocumentType::Other:
        break;
    }
    return {u"Distribution: Owner, architect, general contractor"_s, u"Status: Issued for record"_s};
}

} // namespace

QByteArray documentContent(const CatalogueEntry& entry, int revision)
{
    const qint64 seed = qChecksum(entry.path());
    const qsizetype size = entry.quirk == Quirk::LargeAndSlow ? 40'000'000 : 30'000 + seed * 3;
    const QStringList identity{u"Project: "_s + entry.project, u"Job number: "_s + entry.jobNumber,
                               u"Subject: "_s + entry.title, u"Revision: %1"_s.arg(revision)};
    const QString heading = entry.type == DocumentType::Rfi || entry.type == DocumentType::Other
                                ? entry.number
                                : displayName(entry.type) + u' ' + entry.number;
    return samplePdf(heading, identity + formFields(entry, revision, seed), size);
}

} // namespace pulldesk::demo
