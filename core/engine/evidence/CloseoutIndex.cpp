#include "core/engine/evidence/CloseoutIndex.h"

#include "core/domain/Text.h"
#include "core/engine/evidence/Tables.h"

#include <QXmlStreamWriter>

namespace pulldesk {
namespace {

constexpr auto indexStyle = R"(
body { margin: 0 auto; padding: 40px 24px; max-width: 1080px; color: #1c2430; background: #fff;
       font: 15px/1.45 'Segoe UI', system-ui, sans-serif }
h1 { margin: 0 0 4px; font-size: 30px; line-height: 1.2 }
h2 { margin: 36px 0 8px; font-size: 18px }
p { margin: 4px 0 }
a { color: #1559b7 }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { padding: 7px 12px 7px 0; border-bottom: 1px solid #dfe3e9; text-align: left; vertical-align: top }
th { color: #586273; font-size: 13px; font-weight: 600; border-bottom-color: #9aa3b1 }
h1, td { overflow-wrap: anywhere }
tr { break-inside: avoid }
.name { width: 33% }
.narrow { width: 10% }
.quiet, .superseded { color: #586273 }
.small { color: #586273; font-size: 13px; margin: 0 }
.hash { font: 13px/1.7 Consolas, monospace }
.gap { color: #a32a1e; font-weight: 600 }
.verdict { margin: 20px 0 12px; padding: 12px 16px; border-left: 4px solid #23794a; background: #edf7f1 }
.lacking { border-color: #b4690e; background: #fdf4e5 }
@page { margin: 14mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 11px sans-serif } }
@media print { body { padding: 0; font-size: 12px } h2 { break-after: avoid } th, .small, .hash { font-size: 11px } }
)"_L1;

/// All text goes through the XML writer, which is what escapes it.
class IndexPage
{
public:
    IndexPage(const Pack& pack, const QTimeZone& zone)
        : m_pack(pack)
        , m_zone(zone)
    {
    }

    QString write()
    {
        const QString project = m_pack.project.isEmpty() ? Tr::tr("No project") : m_pack.project;
        m_html.writeDTD(u"<!DOCTYPE html>"_s);
        open("html");
        open("head");
        m_html.writeEmptyElement(u"meta"_s);
        m_html.writeAttribute(u"charset"_s, u"utf-8"_s);
        m_html.writeEmptyElement(u"meta"_s);
        m_html.writeAttribute(u"name"_s, u"viewport"_s);
        m_html.writeAttribute(u"content"_s, u"width=device-width, initial-scale=1"_s);
        element("title", Tr::tr("%1: closeout pack").arg(project));
        m_html.writeTextElement(u"style"_s, indexStyle);
        close();
        open("body");
        const auto& asOf = m_pack.options.asOf;
        element("p", asOf ? Tr::tr("Closeout pack as of %1").arg(formatDate(*asOf)) : Tr::tr("Closeout pack"), "quiet");
        element("h1", project);
        writeSummary();
        writeGaps();
        for (const DocumentType type : allOf<DocumentType>())
            writeDocuments(type);
        writeChecking();
        m_html.writeEndDocument();
        return m_text;
    }

private:
    void open(const char* tag, const char* style = nullptr)
    {
        m_html.writeStartElement(QString::fromLatin1(tag));
        if (style != nullptr)
            m_html.writeAttribute(u"class"_s, QString::fromLatin1(style));
    }

    void close()
    {
        m_html.writeEndElement();
        m_html.writeCharacters(u"\n"_s);
    }

    void element(const char* tag, const QString& text, const char* style = nullptr)
    {
        open(tag, style);
        m_html.writeCharacters(singleLine(text));
        close();
    }

    void link(const QString& path, const QString& text)
    {
        open("a");
        m_html.writeAttribute(u"href"_s, QString::fromLatin1(QUrl::toPercentEncoding(path, "/")));
        m_html.writeCharacters(singleLine(text));
        close();
    }

    QString timeText(Instant time) const { return formatMinute(time, m_zone); }

    /// What its reader must know, so as not to take a part for the whole, or the past for the present.
    QStringList describeScope() const
    {
        const PackOptions& options = m_pack.options;
        QStringList sentences;
        if (options.asOf && m_pack.pastTime) {
            sentences << Tr::tr("This pack shows what was held at the end of %1, and what was lacking then. Later "
                                "revisions are left out. Names, links and the caveats of vendors' lists are today's. "
                                "It does not tell what the issuer's statuses were, or whether a check was overdue.")
                             .arg(formatDate(*options.asOf));
        }
        if (m_pack.removedDocuments > 0) {
            sentences << counted(m_pack.removedDocuments,
                                 Tr::tr("%1 document that has been removed since is left out."),
                                 Tr::tr("%1 documents that have been removed since are left out."));
        }
        if (m_pack.laterDocuments > 0) {
            sentences << counted(m_pack.laterDocuments, Tr::tr("%1 document that was added later is left out."),
                                 Tr::tr("%1 documents that were added later are left out."));
        }
        QStringList types;
        for (const DocumentType type : allOf<DocumentType>()) {
            if (options.includes(type))
                types << folderName(type);
        }
        if (types.size() < allOf<DocumentType>().size())
            sentences << Tr::tr("It covers only these types: %1.").arg(types.join(u", "));
        if (!options.withSuperseded)
            sentences << Tr::tr("Superseded revisions are left out.");
        return sentences;
    }

    void writeSummary()
    {
        element("p",
                Tr::tr("Written on %1. Times are in the zone %2.")
                    .arg(timeText(m_pack.madeAt), QString::fromLatin1(m_zone.id())),
                "quiet");
        for (const QString& sentence : describeScope())
            element("p", sentence);
        const QStringList counts{counted(m_pack.documents.size(), Tr::tr("%1 document"), Tr::tr("%1 documents")),
                                 counted(m_pack.files.size(), Tr::tr("%1 file"), Tr::tr("%1 files")),
                                 m_pack.gaps.isEmpty()
                                     ? Tr::tr("no known gaps")
                                     : counted(m_pack.gaps.size(), Tr::tr("%1 known gap"), Tr::tr("%1 known gaps"))};
        element("p", counts.join(u" · "), m_pack.gaps.isEmpty() ? "verdict" : "verdict lacking");
        open("p");
        link(Pack::registerName, Tr::tr("Register"));
        m_html.writeCharacters(u" · "_s);
        link(Pack::historyName, Tr::tr("History"));
        m_html.writeCharacters(u" · "_s);
        link(Pack::sumsName, Tr::tr("Checksums"));
        close();
    }

    void writeGaps()
    {
        if (m_pack.gaps.isEmpty())
            return;
        element("h2", Tr::tr("Known gaps"));
        open("table");
        open("thead");
        open("tr");
        element("th", Tr::tr("Document"), "name");
        element("th", Tr::tr("Reason"));
        close();
        close();
        for (const Gap& gap : m_pack.gaps) {
            open("tr");
            open("td");
            element("p", gap.document.name());
            element("p",
                    displayName(gap.document.type)
                        + (gap.document.url.isEmpty() ? QString() : u" · "_s + toText(gap.document.url)),
                    "small");
            close();
            open("td");
            element("p", gap.cause, "gap");
            element("p", gap.detail);
            if (const auto& dismissal = gap.dismissal) {
                const QString who = Tr::tr("Dismissed by %1 on %2").arg(dismissal->actor, timeText(dismissal->at));
                element("p", who + (dismissal->note.isEmpty() ? u"."_s : ": "_L1 + dismissal->note));
            }
            close();
            close();
        }
        close();
    }

    void writeDocuments(DocumentType type)
    {
        const auto isOfType = [type](const DocumentRow& row) { return row.document.type == type; };
        if (std::ranges::none_of(m_pack.documents, isOfType))
            return;
        element("h2", folderName(type));
        open("table");
        open("thead");
        open("tr");
        element("th", Tr::tr("Document"), "name");
        element("th", Tr::tr("Revision"), "narrow");
        element("th", Tr::tr("Status"));
        element("th", Tr::tr("Received"));
        element("th", Tr::tr("Size"), "narrow");
        element("th", Tr::tr("SHA-256 begins"));
        close();
        close();
        for (const DocumentRow& row : m_pack.documents) {
            if (!isOfType(row))
                continue;
            const QList<Revision> revisions = m_pack.revisions.value(row.document.id);
            if (revisions.isEmpty())
                writeAbsent(row);
            std::for_each(revisions.rbegin(), revisions.rend(),
                          [&](const Revision& revision) { writeRevision(row, revision); });
        }
        close();
    }

    void writeAbsent(const DocumentRow& row)
    {
        open("tr");
        element("td", row.document.name());
        element("td", describeLabel(row.document.facts.edition.label));
        element("td", Tr::tr("Not received"), "gap");
        for (int rest = 0; rest < 3; ++rest)
            element("td", {});
        close();
    }

    void writeRevision(const DocumentRow& row, const Revision& revision)
    {
        const QString path = m_pack.files.value(revision.id);
        const bool isCurrent = isCurrentIn(row, revision);
        open("tr", isCurrent ? nullptr : "superseded");
        open("td");
        if (path.isEmpty())
            m_html.writeCharacters(singleLine(row.document.name()));
        else
            link(path, row.document.name());
        if (const QString facts = describeFacts(row.document.facts); isCurrent && !facts.isEmpty())
            element("p", facts, "small");
        if (revision.source != RevisionSource::Pulled)
            element("p", describeSource(revision.source), "small");
        close();
        open("td");
        m_html.writeCharacters(singleLine(displayName(revision)));
        if (revision.edition.issuedOn.isValid())
            element("p", formatDate(revision.edition.issuedOn), "small");
        close();
        if (path.isEmpty())
            element("td", Tr::tr("Not in this pack"), "gap");
        else
            element("td", isCurrent ? standingOf(row.health) : Tr::tr("Superseded"));
        element("td", timeText(revision.storedAt));
        element("td", describeSize(revision.size));
        element("td", revision.sha256.left(12), "hash");
        close();
    }

    /// "Failed" beside a file would read as if the file were at fault.
    QString standingOf(Health health) const
    {
        if (m_pack.pastTime)
            return Tr::tr("Held");
        return health == Health::Current || health == Health::NoLongerListed || health == Health::Behind
                       || health == Health::ByHand
                   ? displayName(health)
                   : Tr::tr("Latest received");
    }

    void writeChecking()
    {
        element("h2", Tr::tr("Checking this pack"));
        element("p", Tr::tr("Each file was compared with the SHA-256 that it had when it was received. To check again, "
                            "run “sha256sum -c SHA256SUMS” in this folder. On Windows, “certutil -hashfile FILE "
                            "SHA256” shows the value of one file, to compare with the register."));
    }

    const Pack& m_pack;
    QTimeZone m_zone;
    QString m_text;
    QXmlStreamWriter m_html{&m_text};
};

} // namespace

QString closeoutIndex(const Pack& pack, const QTimeZone& zone)
{
    return IndexPage(pack, zone).write();
}

} // namespace pulldesk
