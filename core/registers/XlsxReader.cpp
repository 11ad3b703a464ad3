#include "core/registers/XlsxReader.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/XlsxSheet.h"
#include "core/registers/XmlReader.h"
#include "core/registers/ZipArchive.h"

#include <QDir>

namespace pulldesk {
namespace {

/// What one part refers to: by the kind of relationship ("worksheet", "hyperlink"), the targets by id.
using Relationships = QHash<QString, QHash<QString, QString>>;

struct SheetEntry
{
    QString name;
    QString relationship;
    bool hidden = false;
};

/// Reads the <font> that has just started.
bool readIsStruck(XmlReader& xml)
{
    bool struck = false;
    for (; xml.readNextChild(); xml.skipElement()) {
        if (xml.name() == u"strike")
            struck = xml.attribute(u"val").isEmpty() || isXmlTrue(xml.attribute(u"val"));
    }
    return struck;
}

class PackageReader
{
public:
    PackageReader(ZipArchive archive, qint64 fileBytes)
        : m_archive(std::move(archive))
        , m_context{.budget = CellBudget(fileBytes)}
        , m_stringBudget(fileBytes)
    {
    }

    Result<QList<Sheet>> read()
    {
        const auto workbook = findWorkbook();
        if (!workbook)
            return workbook.error();
        const auto entries = readSheetEntries(*workbook);
        if (!entries)
            return entries.error();
        const auto parts = readRelationships(*workbook);
        if (!parts)
            return parts.error();
        if (const auto strings = readStrings(onlyTarget(*parts, u"sharedStrings"_s)); !strings)
            return strings.error();
        if (const auto styles = readStyles(onlyTarget(*parts, u"styles"_s)); !styles)
            return styles.error();

        QList<Sheet> sheets;
        for (const SheetEntry& entry : *entries) {
            const QString part = parts->value(u"worksheet"_s).value(entry.relationship);
            if (part.isEmpty()) // A chart.
                continue;
            auto sheet = readSheet(entry, part);
            if (!sheet)
                return sheet.error();
            sheets.append(std::move(*sheet));
        }
        if (sheets.isEmpty())
            return Error{Tr::tr("The file has no worksheet. Save the register from Excel as .xlsx or .csv.")};
        return sheets;
    }

private:
    static QString onlyTarget(const Relationships& relationships, const QString& kind)
    {
        return relationships.value(kind).values().value(0);
    }

    Result<QString> findWorkbook()
    {
        const auto root = readRelationships({});
        if (!root)
            return root.error();
        QString part = onlyTarget(*root, u"officeDocument"_s);
        if (part.endsWith(".bin"_L1))
            return Error{Tr::tr("The file is a binary workbook (.xlsb). Open it in Excel and save it as .xlsx.")};
        if (part.isEmpty() && m_archive.contains(u"content.xml"_s))
            return Error{Tr::tr("The file is in OpenDocument format (.ods). Save it as .xlsx or .csv.")};
        if (part.isEmpty())
            return Error{Tr::tr("The file is a zip archive, not a workbook. Unzip it and import the register inside.")};
        if (const auto base = readLinkBase(onlyTarget(*root, u"extended-properties"_s)); !base)
            return base.error();
        return part;
    }

    Result<void> readLinkBase(const QString& part)
    {
        constexpr qsizetype longestBase = 2'000;
        if (!m_archive.contains(part))
            return {};
        return m_archive.readElements(part, [&](XmlReader& xml) -> Result<void> {
            if (xml.name() != u"HyperlinkBase")
                return {};
            const QString base = xml.readText().trimmed();
            // Excel takes the base for a folder, with or without its last slash.
            if (const auto url = parseWebUrl(base.left(longestBase) + (base.endsWith(u'/') ? ""_L1 : "/"_L1)))
                m_linkBase = *url;
            return {};
        });
    }

    QString resolvedLink(const QString& target) const
    {
        if (m_linkBase.isEmpty() || !isRelativeLink(target))
            return target;
        const auto url = resolveWebUrl(m_linkBase, QString(target).replace(u'\\', u'/'));
        return url ? url->toString(QUrl::FullyEncoded) : target;
    }

    Result<Relationships> readRelationships(const QString& owner)
    {
        static const QStringList usedKinds{u"officeDocument"_s, u"worksheet"_s, u"sharedStrings"_s,
                                           u"styles"_s,         u"hyperlink"_s, u"extended-properties"_s};
        const QString folder = owner.left(owner.lastIndexOf(u'/') + 1);
        const QString part = u"%1_rels/%2.rels"_s.arg(folder, owner.sliced(folder.size()));
        Relationships relationships;
        if (!m_archive.contains(part))
            return relationships;

        const auto read = m_archive.readElements(part, [&](XmlReader& xml) -> Result<void> {
            if (xml.name() != u"Relationship")
                return {};
            const QString kind = xml.attribute(u"Type").section(u'/', -1);
            if (!usedKinds.contains(kind))
                return {};
            const QString id = xml.attribute(u"Id");
            QString target = xml.attribute(u"Target");
            if (kind == "hyperlink"_L1)
                target = resolvedLink(target);
            else
                target = QDir::cleanPath(target.startsWith(u'/') ? target.sliced(1) : folder + target);
            relationships[kind].insert(id, target);
            return m_context.budget.spend(1, id.size() + target.size());
        });
        if (!read)
            return read.error();
        return relationships;
    }

    Result<QList<SheetEntry>> readSheetEntries(const QString& part)
    {
        QList<SheetEntry> entries;
        const auto read = m_archive.readElements(part, [&](XmlReader& xml) -> Result<void> {
            if (xml.name() == u"workbookPr" && isXmlTrue(xml.attribute(u"date1904")))
                m_context.dates = DateSystem::From1904;
            if (xml.name() == u"sheet") {
                entries.append({.name = xml.attribute(u"name"),
                                .relationship = xml.attribute(u"id"),
                                .hidden = xml.attribute(u"state").endsWith("hidden"_L1, Qt::CaseInsensitive)});
                if (auto spent =
                        m_context.budget.spend(0, entries.last().name.size() + entries.last().relationship.size());
                    !spent)
                    return spent;
            }
            if (entries.size() <= limits::sheets)
                return {};
            return Error{Tr::tr("The workbook has more than the limit of %1 sheets. Copy the register into a new file.")
                             .arg(limits::sheets)};
        });
        if (!read)
            return read.error();
        return entries;
    }

    Result<void> readStrings(const QString& part)
    {
        if (!m_archive.contains(part))
            return {};
        return m_archive.readElements(part, [&](XmlReader& xml) -> Result<void> {
            if (xml.name() != u"si")
                return {};
            m_context.strings.append(readRichText(xml));
            return m_stringBudget.spend(1, m_context.strings.last().size());
        });
    }

    Result<void> readStyles(const QString& part)
    {
        if (!m_archive.contains(part))
            return {};
        QHash<int, NumberFormat> formats;
        QList<bool> struckFonts;
        return m_archive.readElements(part, [&](XmlReader& xml) -> Result<void> {
            if (xml.name() == u"font") {
                struckFonts.append(readIsStruck(xml));
                return m_context.budget.spend(1);
            }
            const bool definesFormats = xml.name() == u"numFmts";
            if (!definesFormats && xml.name() != u"cellXfs")
                return {};
            for (; xml.readNextChild(); xml.skipElement()) {
                const int id = xml.attribute(u"numFmtId").toInt();
                const QString code = xml.attribute(u"formatCode");
                if (!formats.contains(id))
                    formats.insert(id, definesFormats ? NumberFormat(code) : NumberFormat::builtIn(id));
                if (!definesFormats)
                    m_context.styles.append({formats.value(id), struckFonts.value(xml.attribute(u"fontId").toInt())});
                if (auto spent = m_context.budget.spend(1 + code.size()); !spent)
                    return spent;
            }
            return {};
        });
    }

    Result<Sheet> readSheet(const SheetEntry& entry, const QString& part)
    {
        const auto related = readRelationships(part);
        if (!related)
            return related.error();
        auto sheet = readXlsxSheet(m_archive, part, related->value(u"hyperlink"_s), m_context);
        if (!sheet)
            return Error{Tr::tr("Sheet \"%1\": %2").arg(singleLine(entry.name.left(100)), sheet.error().message)};
        sheet->name = entry.name;
        sheet->hidden = entry.hidden;
        return sheet;
    }

    ZipArchive m_archive;
    XlsxContext m_context;
    QUrl m_linkBase;           ///< From the workbook's properties, if it is on the web.
    CellBudget m_stringBudget; ///< For the shared strings. The cells that use them are counted by themselves.
};

} // namespace

Result<QList<Sheet>> readXlsx(const QByteArray& bytes)
{
    auto archive = ZipArchive::open(bytes);
    if (!archive)
        return archive.error();
    return PackageReader(std::move(*archive), bytes.size()).read();
}

} // namespace pulldesk
