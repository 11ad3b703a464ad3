#include "app/demo/Catalogue.h"

#include <QMap>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

using enum Discipline;
using enum DocumentType;

struct ProjectItem
{
    DocumentType type = Other;
    Discipline discipline = General;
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
    return {
        Site::Hospital,
        u"Riverside Medical Center",
        u"24-118",
        {
            {Rfi, Mechanical, u"RFI-041", u"Duct conflict with beam at grid C/4"},
            {Rfi, Structural, u"RFI-042", u"Slab depression at MRI suite", Quirk::Revised},
            {Rfi, Architectural, u"RFI-043", u"Lead lining height in X-ray room 1142"},
            {Rfi, Plumbing, u"RFI-044", u"Medical gas outlets at ICU headwalls", Quirk::FailsTwice},
            {Rfi, Architectural, u"RFI-045", u"Fire rating of shaft wall at stair 2"},
            {Rfi, Architectural, u"RFI-046", u"Ceiling height in corridor 2100"},
            {Rfi, Structural, u"RFI-047", u"Anchorage of surgical light booms", Quirk::PublishedLate},
            {Submittal, Structural, u"03 30 00-002", u"Concrete mix designs"},
            {Submittal, Structural, u"05 12 00-004", u"Structural steel shop drawings, sequence 2", Quirk::SignedLink},
            {Submittal, Architectural, u"07 84 13-001", u"Penetration firestopping product data"},
            {Submittal, Architectural, u"08 44 13-003", u"Curtain wall shop drawings", Quirk::CutOnce},
            {Submittal, Mechanical, u"23 73 13-001", u"Air handling units AHU-1 to AHU-4"},
            {Submittal, Electrical, u"26 32 13-001", u"Emergency generator product data"},
            {ChangeOrder, General, u"CO-007", u"Added shielding at imaging suite"},
            {ChangeOrder, General, u"CO-008", u"Removal of unsuitable soil"},
            {ChangeOrder, General, u"CO-009", u"Nurse call system upgrade", Quirk::GrantedLate},
            {PayApp, General, u"PA-010", u"Pay application 10"},
            {PayApp, General, u"PA-011", u"Pay application 11", Quirk::GrantedLate},
            {PayApp, General, u"PA-012", u"Pay application 12", Quirk::GrantedLate},
            {DrawingSet, General, u"IFC-01", u"Issued for construction, full set", Quirk::LargeAndSlow},
            {DrawingSet, Architectural, u"A-101", u"Level 1 floor plan"},
            {DrawingSet, Architectural, u"A-102", u"Level 2 floor plan", Quirk::Revised},
            {DrawingSet, Structural, u"S-201", u"Level 2 framing plan"},
            {DrawingSet, Mechanical, u"M-401", u"Enlarged mechanical room plan"},
            {Takeoff, General, u"TO-03", u"Drywall and metal framing quantities"},
            {Other, General, u"MM-031", u"Owner meeting minutes 31"},
            {Submittal, Mechanical, u"23 05 93-001", u"Testing and balancing report", Quirk::Overdue},
            {DrawingSet, Electrical, u"E-401", u"Enlarged electrical room plan", Quirk::Expected},
        }};
}

DemoProject schoolProject()
{
    return {Site::School,
            u"Maple Grove Elementary",
            u"25-032",
            {
                {Rfi, Structural, u"RFI-012", u"Footing elevation at gymnasium"},
                {Rfi, Architectural, u"RFI-013", u"Storefront sill detail at library"},
                {Rfi, Plumbing, u"RFI-014", u"Grease interceptor location", Quirk::Revised},
                {Rfi, Plumbing, u"RFI-015", u"Roof drain routing above cafeteria"},
                {Rfi, Architectural, u"RFI-016", u"Door hardware at secure vestibule", Quirk::Missing},
                {Submittal, Architectural, u"04 20 00-001", u"Face brick and mortar samples"},
                {Submittal, Architectural, u"07 54 23-002", u"TPO roofing system", Quirk::FailsThreeTimes},
                {Submittal, Architectural, u"08 71 00-001", u"Door hardware schedule"},
                {Submittal, Architectural, u"09 64 66-001", u"Wood athletic flooring"},
                {Submittal, Architectural, u"11 40 00-002", u"Food service equipment", Quirk::SignInPage},
                {Submittal, Plumbing, u"21 13 13-001", u"Sprinkler hydraulic calculations"},
                {ChangeOrder, General, u"CO-002", u"Relocation of existing water main"},
                {ChangeOrder, General, u"CO-003", u"Playground surfacing alternate", Quirk::Withdrawn},
                {PayApp, General, u"PA-004", u"Pay application 4"},
                {PayApp, General, u"PA-005", u"Pay application 5"},
                {DrawingSet, Civil, u"C-300", u"Grading and drainage plan"},
                {DrawingSet, Architectural, u"A-201", u"Exterior elevations", Quirk::SignedLink},
                {DrawingSet, Electrical, u"E-601", u"Panel schedules"},
                {Takeoff, General, u"TO-01", u"Earthwork cut and fill"},
                {Specification, Architectural, u"04 22 00", u"Concrete unit masonry"},
                {Other, General, u"GEO-01", u"Geotechnical report", Quirk::Unavailable},
            }};
}

DemoProject transitProject()
{
    return {Site::Transit,
            u"Harbor Street Transit Hub",
            u"23-207",
            {
                {Rfi, Civil, u"RFI-108", u"Pile cap conflict with storm sewer"},
                {Rfi, Structural, u"RFI-109", u"Expansion joint at platform edge"},
                {Rfi, Structural, u"RFI-110", u"Canopy column base plate grout"},
                {Rfi, Electrical, u"RFI-111", u"Conduit sleeves at fare gates", Quirk::FailsOnce},
                {Rfi, Architectural, u"RFI-112", u"Façade panel support at café"},
                {Submittal, Structural, u"03 41 00-005", u"Precast platform panels", Quirk::Revised},
                {Submittal, Structural, u"05 52 13-002", u"Stainless steel railings"},
                {Submittal, Architectural, u"10 14 00-003", u"Wayfinding signage", Quirk::PublishedLate},
                {Submittal, Architectural, u"14 31 00-001", u"Escalator shop drawings"},
                {Submittal, Civil, u"32 17 26-001", u"Tactile warning surfacing"},
                {ChangeOrder, General, u"CO-014", u"Additional dewatering"},
                {ChangeOrder, General, u"CO-015", u"Night work for track closure"},
                {ChangeOrder, General, u"CO-016", u"Bus charger infrastructure", Quirk::Forbidden},
                {PayApp, General, u"PA-018", u"Pay application 18"},
                {PayApp, General, u"PA-019", u"Pay application 19, retainage release", Quirk::Forbidden},
                {DrawingSet, Structural, u"S-110", u"Foundation and pile plan"},
                {DrawingSet, Architectural, u"A-510", u"Canopy details", Quirk::RedirectLoop},
                {DrawingSet, Electrical, u"E-210", u"Platform lighting plan"},
                {Takeoff, General, u"TO-06", u"Concrete and reinforcing quantities"},
                {Other, General, u"SI-022", u"Special inspection report, welding"},
            }};
}

DemoProject loftsProject()
{
    return {Site::Throttled,
            u"Foundry Lofts",
            u"25-076",
            {
                {Rfi, Structural, u"RFI-021", u"Condition of existing timber at level 3"},
                {Rfi, Architectural, u"RFI-022", u"Window openings in historic masonry"},
                {Rfi, Architectural, u"RFI-023", u"Elevator pit waterproofing"},
                {Rfi, Architectural, u"RFI-024", u"Acoustic underlayment at corridors"},
                {Submittal, Structural, u"06 18 00-001", u"Glulam beams and connectors"},
                {Submittal, Architectural, u"08 51 23-002", u"Steel replica windows"},
                {Submittal, Architectural, u"12 35 30-001", u"Residential casework"},
                {Submittal, Mechanical, u"23 81 29-001", u"Variable refrigerant flow system"},
                {ChangeOrder, General, u"CO-004", u"Lead paint abatement"},
                {PayApp, General, u"PA-006", u"Pay application 6"},
                {DrawingSet, Architectural, u"AD-102", u"Level 2 demolition plan"},
                {DrawingSet, Architectural, u"A-410", u"Typical unit plans"},
                {DrawingSet, Plumbing, u"P-501", u"Plumbing riser diagrams"},
                {Takeoff, General, u"TO-04", u"Flooring and finishes quantities"},
            }};
}

DemoProject fireStationProject()
{
    return {Site::Office,
            u"Cedar Ridge Fire Station",
            u"25-104",
            {
                {Rfi, Structural, u"RFI-003", u"Slab thickness in apparatus bay"},
                {Rfi, Mechanical, u"RFI-004", u"Vehicle exhaust rail supports"},
                {Submittal, Architectural, u"08 36 13-001", u"Four-fold bay doors"},
                {DrawingSet, Architectural, u"A-120", u"Floor and mezzanine plans"},
                {DrawingSet, Structural, u"S-120", u"Roof framing plan"},
                {PayApp, General, u"PA-002", u"Pay application 2"},
            }};
}

DemoProject garageProject()
{
    return {Site::Office,
            u"Northgate Parking Structure",
            u"24-061",
            {
                {Rfi, Structural, u"RFI-067", u"Tendon profile at ramp 3"},
                {Submittal, Structural, u"03 38 00-002", u"Post-tensioning shop drawings"},
                {DrawingSet, Structural, u"S-301", u"Ramp sections"},
                {DrawingSet, Electrical, u"E-110", u"Lighting and charger plan"},
                {ChangeOrder, General, u"CO-005", u"Additional vehicle chargers"},
                {Other, Structural, u"WAR-01", u"Traffic coating warranty", Quirk::Overdue},
                {Other, Electrical, u"OM-01", u"Operation and maintenance manual", Quirk::Overdue},
                {DrawingSet, General, u"REC-01", u"Record drawings", Quirk::Expected},
            }};
}

DemoProject waterPlantProject()
{
    return {Site::Office,
            u"Lakeview Water Treatment Plant",
            u"23-150",
            {
                {Rfi, Civil, u"RFI-201", u"Invert of the raw water main"},
                {Rfi, Structural, u"RFI-202", u"Waterstop at clearwell joints"},
                {Rfi, Electrical, u"RFI-203", u"Feeder size for high service pumps"},
                {Submittal, Mechanical, u"43 23 31-001", u"Vertical turbine pumps"},
                {Submittal, Electrical, u"26 29 23-001", u"Variable frequency drives"},
                {DrawingSet, Civil, u"C-210", u"Yard piping plan"},
                {Specification, Mechanical, u"46 61 13", u"Filter media"},
            }};
}

DemoProject hotelProject()
{
    return {Site::Office,
            u"Union Square Hotel",
            u"25-011",
            {
                {Rfi, Architectural, u"RFI-008", u"Shower niche in accessible rooms"},
                {Submittal, Architectural, u"09 30 00-001", u"Lobby tile and grout"},
                {DrawingSet, Architectural, u"A-130", u"Typical guest floor plan"},
                {DrawingSet, Mechanical, u"M-130", u"Guest floor ductwork"},
                {Takeoff, General, u"TO-02", u"Doors and hardware quantities"},
                {Submittal, Architectural, u"14 21 00-001", u"Elevator shop drawings", Quirk::Expected},
            }};
}

/// Its records and drawings are at two vendors.
DemoProject poolProject()
{
    return {Site::Office,
            projectOfManySources,
            u"25-090",
            {
                {Specification, Architectural, u"13 11 00", u"Swimming pools"},
                {Specification, Mechanical, u"23 84 16", u"Dehumidification units"},
                {Other, Civil, u"GEO-02", u"Groundwater study"},
                {Other, General, u"PER-01", u"Health department permit", Quirk::Overdue},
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
    for (const DemoProject& project :
         {hospitalProject(), loftsProject(), schoolProject(), transitProject(), fireStationProject(), garageProject(),
          waterPlantProject(), hotelProject(), poolProject()}) {
        QMap<DocumentType, int> counts;
        for (const ProjectItem& item : project.items) {
            // A host that never works cannot seem to recover, which would re-enqueue its dead letter.
            entries.append({.site = item.quirk == Quirk::Unavailable ? Site::OldPortal : project.site,
                            .project = project.name.toString(),
                            .jobNumber = project.jobNumber.toString(),
                            .type = item.type,
                            .position = counts[item.type]++,
                            .discipline = item.discipline,
                            .number = item.number.toString(),
                            .title = item.title.toString(),
                            .quirk = item.quirk,
                            .schedule = scheduleFor(item)});
        }
    }
    std::stable_partition(entries.begin(), entries.end(), takesLong);
    return entries;
}

} // namespace pulldesk::demo
