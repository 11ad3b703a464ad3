#include "ui/documents/ColumnMapping.h"

#include <QCheckBox>
#include <QGridLayout>

namespace pulldesk::ui {
namespace {

constexpr int choicesPerLine = 6;

} // namespace

ColumnMapping::ColumnMapping()
    : m_sheetGrid(new QGridLayout)
    , m_grid(new QGridLayout)
    , m_dateOrder(makeCombo("dateOrder", tr("03/01 means")))
{
    setLayout(column({m_sheetGrid, m_grid}, 6));
    layout()->setContentsMargins({});
    m_grid->setHorizontalSpacing(8);
    m_grid->setVerticalSpacing(4);
    for (int place = 0; place < choicesPerLine; ++place) {
        m_grid->setColumnStretch(place, 1);
        m_sheetGrid->setColumnStretch(place, 1);
    }
    for (const Field field : allOf<Field>()) {
        QComboBox* combo = m_columns[field] = makeCombo("", displayName(field));
        combo->setObjectName(keyOf(field) + "Column"_L1);
        addChoice(combo);
        connect(combo, &QComboBox::activated, this, [this, field, combo] {
            const QString heading = combo->currentData().toString();
            m_choices.columns.removeIf(
                [&](const auto& other) { return !heading.isEmpty() && other.value() == heading; });
            m_choices.columns.insert(field, heading);
            emit changed();
        });
    }
    m_dateOrder->addItems({tr("As its column shows"), tr("3 January"), tr("March 1")});
    addChoice(m_dateOrder);
    connect(m_dateOrder, &QComboBox::activated, this, [this](int index) {
        m_choices.dateOrder = index > 0 ? std::optional(DateOrder(index - 1)) : std::nullopt;
        emit changed();
    });
}

void ColumnMapping::addChoice(QComboBox* combo)
{
    const int index = m_grid->count();
    QLabel* label = makeLabel(combo->accessibleName(), TextStyle::Muted);
    label->setBuddy(combo);
    m_grid->addLayout(column({label, combo}, 1), index / choicesPerLine, index % choicesPerLine);
}

void ColumnMapping::showReading(const QList<SheetReading>& sheets, const ReadingChoices& choices)
{
    m_choices = choices;
    showSheets(sheets);
    m_dateOrder->setCurrentIndex(choices.dateOrder ? int(*choices.dateOrder) + 1 : 0);

    const bool usesAny = std::ranges::any_of(sheets, &SheetReading::used);
    QStringList headings;
    QMap<Field, QString> columns;
    for (const SheetReading& sheet : sheets) {
        if (sheet.used || !usesAny) {
            headings += sheet.headings;
            const auto earlier = std::exchange(columns, sheet.columns);
            columns.insert(earlier);
        }
    }
    headings.removeDuplicates();
    for (const Field field : allOf<Field>()) {
        QComboBox* combo = m_columns[field];
        combo->clear();
        combo->addItem(tr("No column"), QString());
        for (const QString& heading : std::as_const(headings))
            combo->addItem(singleLine(heading), heading);
        selectData(combo, columns.value(field));
    }
}

void ColumnMapping::showSheets(const QList<SheetReading>& sheets)
{
    for (int index = int(m_sheets.size()); sheets.size() > 1 && index < sheets.size(); ++index) {
        const QString& name = sheets[index].name;
        auto* tick = new QCheckBox(tr("Sheet %1").arg(singleLine(name).replace(u'&', u"&&"_s)));
        tick->setObjectName(u"sheet%1"_s.arg(index + 1));
        m_sheetGrid->addWidget(tick, index / choicesPerLine, index % choicesPerLine);
        m_sheets.emplace_back(name, tick);
        connect(tick, &QCheckBox::clicked, this, &ColumnMapping::chooseSheets);
    }
    for (qsizetype index = 0; index < std::min(m_sheets.size(), sheets.size()); ++index) {
        m_sheets[index].second->setChecked(sheets[index].used);
        m_sheets[index].second->setToolTip(plainTip(sheets[index].whyNot));
    }
}

void ColumnMapping::chooseSheets()
{
    m_choices.sheets.clear();
    for (const auto& [name, tick] : std::as_const(m_sheets)) {
        if (tick->isChecked())
            m_choices.sheets << name;
    }
    emit changed();
}

} // namespace pulldesk::ui
