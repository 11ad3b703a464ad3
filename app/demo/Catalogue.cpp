#include "app/demo/Catalogue.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

using enum DocumentType;

struct ProjectItem
{
    DocumentType type = Other;
    QStringView number;
    QStringView title;
    Quirk quirk = Quirk::None;
};

struct DemoProject
{
    Site site = Site::Hospital;
    QStringView name;
    QStringView jobNumber;
    QList<ProjectItem> items;
};

DemoProject hospitalProject()
{
    return {Site::Hospital,
            u"Riverside Medical Center",
            u"24-118",
            {
                {Rfi, u"RFI-041", u"Duct conflict with beam at grid C/4"},
                {Rfi, u"RFI-042", u"Slab depression at MRI suite", Quirk::Revised},
                {Rfi, u"RFI-043", u"Lead lining height in X-ray room 1142"},
                {Rfi, u"RFI-044", u"Medical gas outlets at ICU headwalls", Quirk::FailsTwice},
                {Rfi, u"RFI-045", u"Fire rating of shaft wall at stair 2"},
                {Rfi, u"RFI-046", u"Ceiling height in corridor 2100"},
                {Rfi, u"RFI-047", u"Anchorage of surgical light booms", Quirk::PublishedLate},
                {Submittal, u"03 30 00-002", u"Concrete mix designs"},
                {Submittal, u"05 12 00-004", u"Structural steel shop drawings, sequence 2", Quirk::SignedLink},
                {Submittal, u"07 84 13-001", u"Penetration firestopping product data"},
                {Submittal, u"08 44 13-003", u"Curtain wall shop drawings", Quirk::CutOnce},
                {Submittal, u"23 73 13-001", u"Air handling units AHU-1 to AHU-4"},
                {Submittal, u"26 32 13-001", u"Emergency generator product data"},
                {ChangeOrder, u"CO-007", u"Added shielding at imaging suite"},
                {ChangeOrder, u"CO-008", u"Removal of unsuitable soil"},
                {ChangeOrder, u"CO-009", u"Nurse call system upgrade", Quirk::GrantedLate},
                {PayApp, u"PA-010", u"Pay application 10"},
                {PayApp, u"PA-011", u"Pay application 11", Quirk::GrantedLate},
                {PayApp, u"PA-012", u"Pay application 12", Quirk::GrantedLate},
                {DrawingSet, u"IFC-01", u"Issued for construction, full set", Quirk::LargeAndSlow},
                {DrawingSet, u"A-101", u"Level 1 floor plan", Quirk::Revised},
                {DrawingSet, u"S-201", u"Level 2 framing plan"},
                {DrawingSet, u"M-401", u"Enlarged mechanical room plan"},
                {Takeoff, u"TO-03", u"Drywall and metal framing quantities"},
                {Other, u"MM-031", u"Owner meeting minutes 31"},
            }};
}

DemoProject schoolProject()
{
    return {Site::School,
            u"Maple Grove Elementary",
            u"25-032",
            {
                {Rfi, u"RFI-012", u"Footing elevation at gymnasium"},
                {Rfi, u"RFI-013", u"Storefront sill detail at library"},
                {Rfi, u"RFI-014", u"Grease interceptor location", Quirk::Revised},
                {Rfi, u"RFI-015", u"Roof drain routing above cafeteria"},
                {Rfi, u"RFI-016", u"Door hardware at secure vestibule", Quirk::Missing},
                {Submittal, u"04 20 00-001", u"Face brick and mortar samples"},
                {Submittal, u"07 54 23-002", u"TPO roofing system", Quirk::FailsThreeTimes},
                {Submittal, u"08 71 00-001", u"Door hardware schedule"},
                {Submittal, u"09 64 66-001", u"Wood athletic flooring"},
                {Submittal, u"11 40 00-002", u"Food service equipment", Quirk::SignInPage},
                {Submittal, u"21 13 13-001", u"Sprinkler hydraulic calculations"},
                {ChangeOrder, u"CO-002", u"Relocation of existing water main"},
                {ChangeOrder, u"CO-003", u"Playground surfacing alternate", Quirk::Withdrawn},
                {PayApp, u"PA-004", u"Pay application 4"},
                {PayApp, u"PA-005", u"Pay application 5"},
                {DrawingSet, u"C-300", u"Grading and drainage plan"},
                {DrawingSet, u"A-201", u"Exterior elevations", Quirk::SignedLink},
                {DrawingSet, u"E-601", u"Panel schedules"},
                {Takeoff, u"TO-01", u"Earthwork cut and fill"},
                {Specification, u"04 22 00", u"Concrete unit masonry"},
                {Other, u"GEO-01", u"Geotechnical report", Quirk::Unavailable},
            }};
}

DemoProject transitProject()
{
    return {Site::Transit,
            u"Harbor Street Transit Hub",
            u"23-207",
            {
                {Rfi, u"RFI-108", u"Pile cap conflict with storm sewer"},
                {Rfi, u"RFI-109", u"Expansion joint at platform edge"},
                {Rfi, u"RFI-110", u"Canopy column base plate grout"},
                {Rfi, u"RFI-111", u"Conduit sleeves at fare gates", Quirk::FailsOnce},
                {Rfi, u"RFI-112", u"Façade panel support at café"},
                {Submittal, u"03 41 00-005", u"Precast platform panels", Quirk::Revised},
                {Submittal, u"05 52 13-002", u"Stainless steel railings"},
                {Submittal, u"10 14 00-003", u"Wayfinding signage", Quirk::PublishedLate},
                {Submittal, u"14 31 00-001", u"Escalator shop drawings"},
                {Submittal, u"32 17 26-001", u"Tactile warning surfacing"},
                {ChangeOrder, u"CO-014", u"Additional dewatering"},
                {ChangeOrder, u"CO-015", u"Night work for track closure"},
                {ChangeOrder, u"CO-016", u"Bus charger infrastructure", Quirk::Forbidden},
                {PayApp, u"PA-018", u"Pay application 18"},
                {PayApp, u"PA-019", u"Pay application 19, retainage release", Quirk::Forbidden},
                {DrawingSet, u"S-110", u"Foundation and pile plan"},
                {DrawingSet, u"A-510", u"Canopy details", Quirk::RedirectLoop},
                {DrawingSet, u"E-210", u"Platform lighting plan"},
                {Takeoff, u"TO-06", u"Concrete and reinforcing quantities"},
                {Other, u"SI-022", u"Special inspection report, welding"},
            }};
}

DemoProject loftsProject()
{
    return {Site::Throttled,
            u"Foundry Lofts",
            u"25-076",
            {
                {Rfi, u"RFI-021", u"Condition of existing timber at level 3"},
                {Rfi, u"RFI-022", u"Window openings in historic masonry"},
                {Rfi, u"RFI-023", u"Elevator pit waterproofing"},
                {Rfi, u"RFI-024", u"Acoustic underlayment at corridors"},
                {Submittal, u"06 18 00-001", u"Glulam beams and connectors"},
                {Submittal, u"08 51 23-002", u"Steel replica windows"},
                {Submittal, u"12 35 30-001", u"Residential casework"},
                {Submittal, u"23 81 29-001", u"Variable refrigerant flow system"},
                {ChangeOrder, u"CO-004", u"Lead paint abatement"},
                {PayApp, u"PA-006", u"Pay application 6"},
                {DrawingSet, u"AD-102", u"Level 2 demolition plan"},
                {DrawingSet, u"A-410", u"Typical unit plans"},
                {DrawingSet, u"P-501", u"Plumbing riser diagrams"},
                {Takeoff, u"TO-04", u"Flooring and finishes quantities"},
            }};
}

QString scheduleFor(const ProjectItem& item)
{
    if (item.quirk == Quirk::Revised)
        return item.type == Rfi ? u"every 30s"_s : u"every 1m"_s;
    switch (item.type) {
    case Rfi:
    case Submittal:
        return u"weekdays 06:30,12:30"_s;
    case ChangeOrder:
        return u"weekdays 07:00"_s;
    case DrawingSet:
        return u"daily 05:00"_s;
    case PayApp:
    case Specification:
    case Takeoff:
    case Other:
        break;
    }
    return u"mon,thu 07:00"_s;
}

bool takesLong(const CatalogueEntry& entry)
{
    return entry.quirk == Quirk::LargeAndSlow || entry.quirk == Quirk::Unavailable
           || entry.quirk == Quirk::FailsThreeTimes;
}

} // namespace

QByteArray CatalogueEntry::path() const
{
    return u"/projects/%1/%2/%3.pdf"_s.arg(jobNumber, folderName(type).toLower(), number)
        .replace(u' ', u'-')
        .toLatin1();
}

QList<CatalogueEntry> catalogue()
{
    QList<CatalogueEntry> entries;
    for (const DemoProject& project : {hospitalProject(), loftsProject(), schoolProject(), transitProject()}) {
        for (const ProjectItem& item : project.items) {
            // A host that never works cannot seem to recover, which would re-enqueue its dead letter.
            entries.append({.site = item.quirk == Quirk::Unavailable ? Site::OldPortal : project.site,
                            .project = project.name.toString(),
                            .jobNumber = project.jobNumber.toString(),
                            .type = item.type,
                            .number = item.number.toString(),
                            .title = item.title.toString(),
                            .quirk = item.quirk,
                            .schedule = scheduleFor(item)});
        }
    }
    std::stable_partition(entries.begin(), entries.end(), takesLong);
    return entries;
}

IssuerFacts factsOf(const CatalogueEntry& entry)
{
    const int seed = qChecksum(entry.path());
    const QDate issuedOn = QDate(2026, 1, 5).addDays(seed % 50);
    const bool isOpen = seed % 3 == 0;
    switch (entry.type) {
    case DocumentType::Rfi:
        return {.status = isOpen ? u"Open"_s : u"Closed"_s,
                .dueOn = isOpen ? issuedOn.addDays(14) : QDate(),
                .ballInCourt = isOpen ? u"Architect"_s : QString()};
    case DocumentType::Submittal:
        return {.edition = {QString::number(seed % 2), issuedOn}, .status = isOpen ? u"In review"_s : u"Approved"_s};
    case DocumentType::DrawingSet:
    case DocumentType::Specification:
        return {.edition = {QString(QChar(u'A' + seed % 4)), issuedOn}, .status = u"For construction"_s};
    default:
        return {};
    }
}

} // namespace pulldesk::demo
