#include "ui/deadletters/DeadLetterModel.h"

#include "core/domain/Cause.h"
#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

// In the order of DeadLetterState.
constexpr std::array stateIcons{"error", "snooze", "requeue", "dismiss", "check"};
constexpr std::array stateTones{Tone::Bad, Tone::Warning, Tone::Accent, Tone::Muted, Tone::Good};

/// In its largest unit.
QString describeAge(Duration age)
{
    using std::chrono::floor;
    if (age < 1min)
        return Tr::tr("New");
    if (age < 1h)
        return describeDuration(floor<std::chrono::minutes>(age));
    return age < 24h ? describeDuration(floor<std::chrono::hours>(age))
                     : describeDuration(floor<std::chrono::days>(age));
}

CellView followUpCell(const DeadLetterRow& row)
{
    QStringList parts{
        row.letter.assignee, row.notes > 0 ? counted(row.notes, Tr::tr("%1 note"), Tr::tr("%1 notes")) : QString(),
        row.chasedAt ? Tr::tr("Chased %1").arg(QLocale().toString(toDateTime(*row.chasedAt).toLocalTime(), u"d MMM"_s))
                     : QString()};
    parts.removeAll(QString());
    return textOrDash(parts.value(0), parts.mid(1).join(u", "));
}

} // namespace

DeadLetterModel::DeadLetterModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Document"), 240},
                  {.title = tr("URL"), .weight = 130, .isOptional = true},
                  {.title = tr("Type"), .weight = 100, .isOptional = true},
                  {tr("Exception"), 215},
                  {tr("Follow-up"), 135},
                  {tr("Attempts"), 78, Qt::AlignRight, true},
                  {tr("Failed"), 76, Qt::AlignLeft, true},
                  {tr("Age"), 76, Qt::AlignLeft, true}},
                 {[](Desk& desk, const QList<DeadLetterId>& ids) { return desk.queries.deadLetterRows(ids); },
                  [](const DeadLetterRow& row) { return row.letter.id; }})
{
    ask();
}

void DeadLetterModel::setFilter(const DeadLetterFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void DeadLetterModel::sort(int column, Qt::SortOrder order)
{
    constexpr std::array keys{DeadLetterKey::Name,      DeadLetterKey::Url,      DeadLetterKey::Type,
                              DeadLetterKey::Exception, DeadLetterKey::Assignee, DeadLetterKey::Attempts,
                              DeadLetterKey::FailedAt,  DeadLetterKey::Age};
    m_order = {column < 0 ? DeadLetterKey::Opened : keys.at(std::size_t(column)), order};
    ask();
}

void DeadLetterModel::ask()
{
    follow([filter = m_filter, order = m_order](Desk& desk, Extent extent) {
        return desk.queries.deadLetterIds(filter, order, extent);
    });
}

CellView DeadLetterModel::cell(const DeadLetterRow& row, int column) const
{
    const DeadLetter& letter = row.letter;
    const Document& document = row.document;
    switch (Column(column)) {
    case Name:
        if (m_filter.state)
            return {document.name(), projectName(document.project) + u" · "_s + displayName(document.type)};
        return {document.name(), displayName(letter.state) + u" · "_s + projectName(document.project),
                stateIcons.at(std::size_t(letter.state)), stateTones.at(std::size_t(letter.state))};
    case Url:
        return {.text = singleLine(document.url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority)),
                .detail = Host(document.url).displayName(),
                .elide = Qt::ElideLeft};
    case Type:
        return {displayName(document.type)};
    case Exception:
        return {causeOf(letter).title, letter.failure.message};
    case FollowUp:
        return followUpCell(row);
    case Attempts:
        return {.text = letter.finding ? u"–"_s : QLocale().toString(letter.attemptCount), .alignment = Qt::AlignRight};
    case FailedAt:
        return timeCell(letter.failedAt, now());
    case Age:
        return {describeAge(now() - letter.firstFailedAt),
                letter.failureCount > 1 ? tr("%L1 times").arg(letter.failureCount) : QString()};
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
