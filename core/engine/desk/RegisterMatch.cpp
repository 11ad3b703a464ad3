#include "core/engine/desk/RegisterMatch.h"

#include "core/archive/FileExtension.h"
#include "core/domain/Host.h"
#include "core/domain/Text.h"
#include "core/http/SignedLinks.h"

namespace pulldesk {
namespace {

using MatchKind = RowMatch::Kind;

QString numberKey(const QString& project, DocumentType type, const QString& number)
{
    return QString(project + u'\n' + QChar(u'0' + int(type)) + u'\n' + number).toCaseFolded();
}

/// ".pdf"; empty where the link does not say.
QString formatOfLink(const QUrl& url)
{
    const QString extension = extensionOf(url.fileName()).toLower();
    return isScriptExtension(extension) ? QString() : extension;
}

/// The rows, or the documents, that share a number. A PDF and a DWG of one number have nothing to do with each other.
class Namesakes
{
public:
    struct Found
    {
        qsizetype count = 0;
        qsizetype latest = 0;
    };

    void add(const QString& key, const QUrl& url, qsizetype index)
    {
        for (const QString& group : {key, QString(key + u'\n' + formatOfLink(url))}) {
            Found& found = m_groups[group];
            found = {found.count + 1, index};
        }
    }

    Found all(const QString& key) const { return m_groups.value(key); }

    /// Those that could be the same file as `url`.
    Found like(const QString& key, const QUrl& url) const
    {
        const QString format = formatOfLink(url);
        if (format.isEmpty())
            return all(key);
        const Found same = m_groups.value(key + u'\n' + format);
        const Found unknown = m_groups.value(key + u'\n');
        return {same.count + unknown.count, same.count > 0 ? same.latest : unknown.latest};
    }

private:
    QHash<QString, Found> m_groups;
};

bool hasNewLabel(const RegisterRow& row, const KnownDocument& document)
{
    const QString& label = row.facts.edition.label;
    return !label.isEmpty() && !isSameLabel(label, document.edition.label);
}

// What was stored after its present label, and then gave way to that again, came by a mistake.
bool hadLabel(const KnownDocument& document, const QString& label)
{
    for (const QString& stored : document.storedLabels) {
        if (isSameLabel(stored, document.edition.label))
            return false;
        if (isSameLabel(stored, label))
            return true;
    }
    return false;
}

class Matcher
{
public:
    Matcher(const QList<RegisterRow>& rows, const QList<KnownDocument>& documents, const QList<FormerLink>& formerLinks)
        : m_rows(rows)
        , m_documents(documents)
        , m_matches(rows.size())
    {
        for (qsizetype i = 0; i < documents.size(); ++i)
            index(i);
        for (const FormerLink& link : formerLinks) {
            m_formerLinks << toText(link.url);
            m_formerKeys.insert(linkKey(link.url), link.document);
        }
    }

    QList<RowMatch> match()
    {
        passOverEarlierRevisions();
        QList<qsizetype> open;
        for (qsizetype i = 0; i < m_rows.size(); ++i) {
            const RegisterRow& row = m_rows[i];
            if (m_matches[i].kind == MatchKind::New && !matchRepeat(i) && !matchLink(i) && !row.number.isEmpty())
                open << i;
            if (const MatchKind kind = m_matches[i].kind;
                (kind == MatchKind::New || kind == MatchKind::Known) && !row.number.isEmpty())
                m_rowsByNumber.add(keyOf(row), row.url, i);
        }
        for (const qsizetype i : std::as_const(open))
            matchNumber(i);
        return std::move(m_matches);
    }

private:
    static QString keyOf(const RegisterRow& row)
    {
        return numberKey(row.project, row.type.value_or(DocumentType::Other), row.number);
    }

    void index(qsizetype i)
    {
        const KnownDocument& document = m_documents[i];
        const QString key = numberKey(document.project, document.type, document.number);
        // A link that a person tracks counts before a vendor's file at the same address.
        if (const QString link = toText(document.url);
            !link.isEmpty() && (document.kind == DocumentKind::Url || !m_byLink.contains(link)))
            m_byLink.insert(link, i);
        if (document.presence == Presence::TakenBack || document.presence == Presence::Merged)
            return;
        if (document.kind == DocumentKind::Url && document.url.hasQuery())
            m_byLinkKey.insert(linkKey(document.url), i);
        if (document.number.isEmpty())
            return;
        if (document.kind == DocumentKind::VendorFile) {
            m_watched.insert(key, document.id);
        } else if (document.presence == Presence::Removed) {
            m_removed.add(key, document.url, i);
        } else {
            m_tracked.add(key, document.url, i);
            m_byTitle.insert(key + u'\n' + document.title.toCaseFolded(), i);
        }
    }

    /// A log may have a row for each revision, all with the one link that serves the latest.
    void passOverEarlierRevisions()
    {
        QHash<QString, qsizetype> latest;
        for (qsizetype i = 0; i < m_rows.size(); ++i) {
            const RegisterRow& row = m_rows[i];
            if (row.facts.edition.isEmpty() || row.number.isEmpty())
                continue;
            const QString name = keyOf(row) + u'\n' + (row.url.isEmpty() ? row.title.toCaseFolded() : linkKey(row.url));
            const qsizetype other = latest.value(name, i);
            const bool isLater = isEarlier(m_rows[other].facts.edition, row.facts.edition);
            if (isLater || isEarlier(row.facts.edition, m_rows[other].facts.edition))
                m_matches[isLater ? other : i].kind = MatchKind::Old;
            latest.insert(name, isLater ? i : other);
        }
    }

    bool matchRepeat(qsizetype i)
    {
        const RegisterRow& row = m_rows[i];
        QStringList names{row.url.isEmpty() ? keyOf(row) + u'\n' + row.title.toCaseFolded() : toText(row.url)};
        if (row.url.hasQuery())
            names << linkKey(row.url) + u'\n' + row.number.toCaseFolded();
        for (const QString& name : std::as_const(names)) {
            if (const auto first = m_firstRows.constFind(name); first != m_firstRows.cend()) {
                m_matches[i] = {.kind = MatchKind::Repeat, .earlierRow = *first};
                return true;
            }
            m_firstRows.insert(name, i);
        }
        return false;
    }

    bool matchLink(qsizetype i)
    {
        const RegisterRow& row = m_rows[i];
        if (row.url.isEmpty())
            return false;
        const QString link = toText(row.url);
        if (const auto same = m_byLink.constFind(link); same != m_byLink.cend()) {
            if (m_documents[*same].presence != Presence::TakenBack)
                return claim(i, *same);
            m_matches[i].document = m_documents[*same].id;
        }
        const QString key = linkKey(row.url);
        const auto resigned = m_formerLinks.contains(link) ? m_byLinkKey.cend() : m_byLinkKey.constFind(key);
        if (resigned != m_byLinkKey.cend())
            return !m_claimed.contains(*resigned) && mayAgree(row.number, m_documents[*resigned].number)
                   && claim(i, *resigned);
        if (!m_formerKeys.contains(key) || m_matches[i].document)
            return false;
        m_matches[i] = {MatchKind::Old, m_formerKeys.value(key)};
        return true;
    }

    void matchNumber(qsizetype i)
    {
        const RegisterRow& row = m_rows[i];
        const QString key = keyOf(row);
        const auto documents = m_tracked.like(key, row.url);
        const auto rows = m_rowsByNumber.like(key, row.url);
        if (documents.count == 1 && rows.count == 1 && !m_claimed.contains(documents.latest)) {
            const KnownDocument& document = m_documents[documents.latest];
            const bool isAlone = m_rowsByNumber.like(key, document.url).count == 1;
            if (isAlone
                && (document.url.isEmpty() || hasNewLabel(row, document) || mayAgree(row.title, document.title))) {
                claim(i, documents.latest);
                return;
            }
        }
        // Without a link on one side there is no file to mix up, and the title tells the namesakes apart.
        if (const auto titled = m_byTitle.constFind(key + u'\n' + row.title.toCaseFolded());
            titled != m_byTitle.cend()) {
            if (m_documents[*titled].url.isEmpty() && !m_claimed.contains(*titled)) {
                claim(i, *titled);
                m_matches[i].isDoubtful = !row.url.isEmpty() && documents.count > rows.count;
                return;
            }
            if (row.url.isEmpty()) {
                m_matches[i] = {MatchKind::Listed, m_documents[*titled].id};
                for (const qsizetype known : m_byTitle.values(titled.key())) {
                    const KnownDocument& format = m_documents[known];
                    if (!m_claimed.contains(known) && hasNewLabel(row, format)
                        && !hadLabel(format, row.facts.edition.label) && !isEarlier(row.facts.edition, format.edition))
                        m_matches[i].formats << format.id;
                }
                return;
            }
        }

        const auto removed = m_removed.like(key, row.url);
        if (documents.count == 0 && row.url.isEmpty() && m_watched.contains(key)) {
            m_matches[i] = {MatchKind::Listed, m_watched.value(key)};
        } else if (documents.count == 0 && removed.count > 0
                   && mayAgree(row.title, m_documents[removed.latest].title)) {
            m_matches[i] = {MatchKind::Removed, m_documents[removed.latest].id};
        } else if (documents.count > 0 || rows.count > 1) {
            m_matches[i].isDoubtful = true;
            if (documents.count > 0)
                m_matches[i].namesake = m_documents[documents.latest].id;
        } else if (const auto other = m_tracked.all(key); other.count > 0 && hasNewLabel(row, m_documents[other.latest])
                                                          && m_rowsByNumber.all(key).count == 1) {
            // A new revision may have come in another format.
            m_matches[i].isDoubtful = true;
            m_matches[i].namesake = m_documents[other.latest].id;
        }
    }

    bool claim(qsizetype i, qsizetype known)
    {
        const RegisterRow& row = m_rows[i];
        const KnownDocument& document = m_documents[known];
        RowMatch& match = m_matches[i] = {MatchKind::Known, document.id};
        m_claimed << known;
        if (document.presence != Presence::Tracked) {
            match.kind = MatchKind::Removed;
            return true;
        }
        if (document.kind == DocumentKind::VendorFile) {
            match.kind = MatchKind::Listed;
            return true;
        }

        const Edition& edition = row.facts.edition;
        const bool isNewLink = !row.url.isEmpty() && !isSameLink(row.url, document.url);
        const bool isNewLabel = hasNewLabel(row, document);
        const bool wasStored =
            isNewLabel && hadLabel(document, edition.label) && document.edition.issuedOn.daysTo(edition.issuedOn) <= 0;
        if (wasStored && !isNewLink && document.edition.label.isEmpty()
            && isSameLabel(edition.label, document.storedLabels.last()))
            match.keepsEdition = true;
        else if (wasStored || ((isNewLabel || isNewLink) && isEarlier(edition, document.edition)))
            match.kind = MatchKind::Old;
        return true;
    }

    const QList<RegisterRow>& m_rows;
    const QList<KnownDocument>& m_documents;
    QList<RowMatch> m_matches;

    // The values are indexes into m_documents.
    QHash<QString, qsizetype> m_byLink;
    QHash<QString, qsizetype> m_byLinkKey;
    QMultiHash<QString, qsizetype> m_byTitle;
    Namesakes m_tracked;
    Namesakes m_removed;
    QSet<qsizetype> m_claimed;

    QHash<QString, DocumentId> m_watched;
    QSet<QString> m_formerLinks;
    QHash<QString, DocumentId> m_formerKeys;
    QHash<QString, qsizetype> m_firstRows;
    Namesakes m_rowsByNumber;
};

} // namespace

QList<RowMatch> matchRegister(const QList<RegisterRow>& rows, const QList<KnownDocument>& documents,
                              const QList<FormerLink>& formerLinks)
{
    return Matcher(rows, documents, formerLinks).match();
}

} // namespace pulldesk
