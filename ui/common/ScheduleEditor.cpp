#include "ui/common/ScheduleEditor.h"

#include "core/schedule/NextRun.h"
#include "core/schedule/ScheduleText.h"

#include <QTimer>

namespace pulldesk::ui {
namespace {

// In the order of Schedule's alternatives.
enum class ScheduleKind { Manual, Every, TimesOfDay };

constexpr int runsShown = 3;

} // namespace

ScheduleEditor::ScheduleEditor(const Clock& clock, const Schedule& schedule)
    : m_clock(clock)
    , m_kind(makeCombo("scheduleKind", tr("Schedule")))
    , m_lead(makeLabel())
    , m_interval(makeField("interval", tr("15m, 2h, 1d")))
    , m_times(makeField("times", tr("06:30, 12:30")))
    , m_preview(makeLabel({}, TextStyle::Muted, "nextRuns"))
{
    m_kind->addItems({tr("Only when I ask"), tr("At an interval"), tr("At times of day")});
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_interval->setAccessibleName(tr("Interval"));
    m_interval->setText(u"1h"_s);
    m_times->setAccessibleName(tr("Times of day"));
    m_times->setText(u"06:30"_s);

    QHBoxLayout* days = row({}, 4);
    for (int day = Qt::Monday; day <= Qt::Sunday; ++day) {
        auto* button = m_days.emplace_back(new QToolButton);
        button->setText(QLocale().dayName(day, QLocale::ShortFormat));
        button->setAccessibleName(QLocale().dayName(day));
        setRole(button, "button");
        button->setCheckable(true);
        button->setChecked(day <= Qt::Friday);
        connect(button, &QToolButton::toggled, this, &ScheduleEditor::showPreview);
        days->addWidget(button);
    }
    days->addStretch();
    m_dayRow = makePanel("clear", days);
    QHBoxLayout* first = row({m_kind, m_lead, m_interval, m_times});
    first->setAlignment(Qt::AlignLeft);
    setLayout(column({first, m_dayRow, m_preview}, 6));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    setFocusProxy(m_kind);

    connect(m_kind, &QComboBox::currentIndexChanged, this, &ScheduleEditor::showPreview);
    connect(m_interval, &QLineEdit::textChanged, this, &ScheduleEditor::showPreview);
    connect(m_times, &QLineEdit::textChanged, this, &ScheduleEditor::showPreview);
    auto* followClock = new QTimer(this);
    connect(followClock, &QTimer::timeout, this, &ScheduleEditor::showNextRuns);
    followClock->start(1s);
    setSchedule(schedule);
}

void ScheduleEditor::setSchedule(const Schedule& schedule)
{
    m_kind->setCurrentIndex(int(schedule.index()));
    if (const auto* every = std::get_if<Every>(&schedule))
        m_interval->setText(formatDuration(every->interval));
    if (const auto* daily = std::get_if<TimesOfDay>(&schedule)) {
        m_times->setText(formatSchedule(schedule).section(u' ', 1).replace(u',', ", "_L1));
        for (int day = Qt::Monday; day <= Qt::Sunday; ++day)
            m_days[day - 1]->setChecked(daily->days.contains(Qt::DayOfWeek(day)));
    }
    showPreview();
}

Result<Schedule> ScheduleEditor::schedule() const
{
    const auto kind = ScheduleKind(m_kind->currentIndex());
    if (kind == ScheduleKind::Manual)
        return Schedule();
    if (kind == ScheduleKind::Every)
        return parseSchedule(QString("every "_L1 + m_interval->text()));

    auto parsed = parseSchedule(QString("daily "_L1 + m_times->text()));
    if (!parsed)
        return parsed;
    QList<Qt::DayOfWeek>& days = std::get<TimesOfDay>(*parsed).days;
    days.removeIf([this](Qt::DayOfWeek day) { return !m_days[day - 1]->isChecked(); });
    if (days.isEmpty())
        return Error{tr("Choose at least one day.")};
    return parsed;
}

void ScheduleEditor::showPreview()
{
    const auto kind = ScheduleKind(m_kind->currentIndex());
    m_lead->setText(kind == ScheduleKind::Every ? tr("every") : tr("at"));
    m_lead->setVisible(kind != ScheduleKind::Manual);
    m_interval->setVisible(kind == ScheduleKind::Every);
    m_times->setVisible(kind == ScheduleKind::TimesOfDay);
    m_dayRow->setVisible(kind == ScheduleKind::TimesOfDay);
    showNextRuns();
    emit changed();
}

void ScheduleEditor::showNextRuns()
{
    const auto chosen = schedule();
    setTextStyle(m_preview, chosen ? TextStyle::Muted : TextStyle::Error);
    QStringList runs;
    const Instant now = m_clock.now();
    const QTimeZone zone = m_clock.zone();
    for (auto run = chosen ? firstRun(*chosen, now, zone) : std::nullopt; run && runs.size() < runsShown;
         run = nextRun(*chosen, *run, *run, zone))
        runs << (*run == now ? tr("now") : QLocale().toString(toDateTime(*run).toTimeZone(zone), u"ddd d MMM HH:mm"_s));
    m_preview->setText(!chosen          ? chosen.error().message
                       : runs.isEmpty() ? tr("Pulled only when you press Pull now.")
                                        : tr("Next: %1").arg(runs.join(u" · ")));
}

} // namespace pulldesk::ui
