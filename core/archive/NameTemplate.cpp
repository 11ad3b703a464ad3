#include "core/archive/NameTemplate.h"

#include "core/archive/FileExtension.h"
#include "core/domain/Field.h"
#include "core/domain/Text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace pulldesk {
namespace {

/// A template taken apart. There is one literal more than fields: they surround and separate them.
struct TemplateParts
{
    QStringList literals;
    QStringList fields;
};

TemplateParts splitTemplate(const QString& text)
{
    static const QRegularExpression placeholder(uR"(\{([^{}]*)\})"_s);
    TemplateParts parts;
    qsizetype position = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        parts.literals.append(text.sliced(position, match.capturedStart() - position));
        const QString field = match.captured(1).trimmed().toLower().replace(u'-', u'_');
        const bool isLabel = field == "revision"_L1 || field == "rev"_L1 || field == "label"_L1;
        parts.fields.append(isLabel ? keyOf(Field::RevisionLabel) : field);
        position = match.capturedEnd();
    }
    parts.literals.append(text.sliced(position));
    return parts;
}

/// Whether the field tells one document from another.
bool isIdentifying(const QString& field)
{
    return field == "number"_L1 || field == "title"_L1 || field == "name"_L1;
}

QHash<QString, QString> factValues(const IssuerFacts& facts)
{
    return {{keyOf(Field::RevisionLabel), facts.edition.label},
            {keyOf(Field::IssuedOn), formatDate(facts.edition.issuedOn)},
            {keyOf(Field::IssuerStatus), facts.status},
            {keyOf(Field::DueOn), formatDate(facts.dueOn)},
            {keyOf(Field::BallInCourt), facts.ballInCourt},
            {keyOf(Field::Discipline), facts.discipline},
            {keyOf(Field::Category), facts.category}};
}

bool opensWithNumber(const QString& name, const QString& number)
{
    return name.size() > number.size() && name.startsWith(number, Qt::CaseInsensitive)
           && QStringView(u" _-").contains(name[number.size()]);
}

/// One value for each of `wanted`; empty where there is nothing, or nothing new, to say.
QStringList templateValues(const QStringList& wanted, const NameFields& fields, const QString& extension)
{
    // Vendors often title a document with its file name.
    const auto withoutExtension = [&extension](const QString& text) {
        return text.endsWith(extension, Qt::CaseInsensitive) ? text.chopped(extension.size()) : text;
    };
    const QString name = withoutExtension(fields.fileName);
    QString number = withoutExtension(fields.number.trimmed());
    QString title = withoutExtension(fields.title.trimmed());
    if (title.isEmpty())
        title = name;
    const bool showsTitle = wanted.contains("title"_L1);
    const bool showsName = wanted.contains("name"_L1) || (showsTitle && title == name);
    if (showsName && opensWithNumber(name, number))
        number.clear();
    else if (number.isEmpty() && !showsTitle && !showsName)
        number = name;

    const QHash<QString, QString> known{{u"number"_s, number},
                                        {u"title"_s, title},
                                        {u"name"_s, name},
                                        {u"project"_s, fields.project.trimmed()},
                                        {u"type"_s, fields.type.trimmed()}};
    const QHash<QString, QString> facts = factValues(fields.facts);
    QStringList values;
    QStringList said;
    for (const QString& field : wanted) {
        // RFI 1 may well be at revision 1, so a fact is never taken for a repeat.
        const QString value = known.value(field);
        values.append(facts.value(field, said.contains(value, Qt::CaseInsensitive) ? QString() : value));
        said << value;
    }
    return values;
}

/// What is left of the text on both sides of an empty field: one separator, and no empty brackets.
QString closeGap(QString left, QString right, bool isFirst, bool isLast)
{
    static const QRegularExpression openBracket(uR"([(\[][^()\[\]]*\z)"_s);
    static const QRegularExpression leadingSeparator(uR"(\A[^\p{L}\p{N}()\[\]]+)"_s);
    static const QRegularExpression allButBrackets(uR"([^()\[\]]+)"_s);

    // The word that announces a label goes with it.
    static const QRegularExpression announcement(uR"((?<!\p{L})(rev|revision|issue|r)\.? ?\z)"_s,
                                                 QRegularExpression::CaseInsensitiveOption);
    left.remove(announcement);

    qsizetype opening = left.indexOf(openBracket);
    if (opening >= 0 && (right.startsWith(u')') || right.startsWith(u']'))) {
        left.truncate(std::exchange(opening, -1));
        right.remove(0, 1);
    }
    if (isFirst || opening >= 0 || (right.isEmpty() && !isLast))
        return left + right.remove(leadingSeparator);
    return left.remove(allButBrackets) + right;
}

} // namespace

NameTemplate::NameTemplate()
    : m_text(u"{number} - {title}"_s)
{
}

Result<NameTemplate> NameTemplate::parse(const QString& text)
{
    static const QRegularExpression forbidden(uR"([<>:"/\\|?*])"_s);
    NameTemplate parsed;
    parsed.m_text = singleLine(text);
    const TemplateParts parts = splitTemplate(parsed.m_text);

    const QString literals = parts.literals.join(QString());
    if (literals.contains(u'{') || literals.contains(u'}'))
        return Error{Tr::tr("The name template has a brace without its partner. Write a field as {number}.")};
    for (const QString& field : parts.fields) {
        if (!isIdentifying(field) && field != "project"_L1 && field != "type"_L1 && !factValues({}).contains(field)) {
            return Error{Tr::tr("{%1} is not a field of the name template. Use {number}, {title}, {project}, {type}, "
                                "{name}, {revision_label}, {issued_on}, {issuer_status}, {due_on}, {ball_in_court}, "
                                "{discipline} or {category}.")
                             .arg(field)};
        }
    }
    if (const auto match = forbidden.match(literals); match.hasMatch())
        return Error{Tr::tr("The name template holds %1, which a file name cannot.").arg(match.captured())};
    if (std::ranges::none_of(parts.fields, isIdentifying))
        return Error{Tr::tr("The name template needs {number}, {title} or {name}, to tell documents apart.")};
    return parsed;
}

bool NameTemplate::showsEdition() const
{
    const QStringList fields = splitTemplate(m_text).fields;
    return fields.contains(keyOf(Field::RevisionLabel)) || fields.contains(keyOf(Field::IssuedOn));
}

QString NameTemplate::fileName(const NameFields& fields) const
{
    const QString extension = extensionOf(fields.fileName);
    const TemplateParts parts = splitTemplate(m_text);
    const QStringList values = templateValues(parts.fields, fields, extension);

    QString stem;
    QString pending = parts.literals.first();
    for (qsizetype i = 0; i < values.size(); ++i) {
        const QString& following = parts.literals[i + 1];
        if (values[i].isEmpty())
            pending = closeGap(pending, following, stem.isEmpty(), i + 1 == values.size());
        else
            stem += std::exchange(pending, following) + values[i];
    }
    return (stem.isEmpty() ? u"Document"_s : stem + pending) + extension;
}

} // namespace pulldesk
