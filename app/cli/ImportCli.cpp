#include "app/cli/DetailOptions.h"
#include "app/cli/JsonRecords.h"

#include <QFileInfo>

namespace pulldesk::cli {
namespace {

ReadingChoices readingChoicesFrom(Invocation& call, const DocumentChange& defaults)
{
    ReadingChoices choices{.sheets = call.texts("sheet"),
                           .dateOrder = call.value("date-order", parseKey<DateOrder>),
                           .type = defaults.type};
    for (const QString& given : call.texts("column")) {
        const QString name = given.section(u'=', 0, 0).trimmed().replace(u'-', u'_');
        const auto field = name == "type"_L1 ? Field::Type : fromKey<Field>(name);
        if (!field || !given.contains(u'='))
            throw Refusal{
                Tr::tr("--column: \"%1\" is not FIELD=HEADING, with one of: %2.").arg(given, keyList<Field>())};
        choices.columns.insert(*field, given.section(u'=', 1).trimmed());
    }
    return choices;
}

QJsonObject columnsJson(const QMap<Field, QString>& columns)
{
    QJsonObject record;
    for (auto column = columns.cbegin(); column != columns.cend(); ++column)
        record.insert(keyOf(column.key()), column.value());
    return record;
}

QJsonObject sheetJson(const SheetReading& sheet)
{
    return {{u"name"_s, sheet.name},
            {u"used"_s, sheet.used},
            {u"reason"_s, sheet.whyNot},
            {u"columns"_s, columnsJson(sheet.columns)},
            {u"ignored_columns"_s, QJsonArray::fromStringList(sheet.ignoredColumns)}};
}

/// `record`, and which row it is about.
template<typename AnyRow>
QJsonObject withRow(QJsonObject record, const AnyRow& row)
{
    record[u"sheet"] = row.sheet;
    record[u"row"] = row.row;
    record[u"number"] = row.number;
    record[u"title"] = row.title;
    return record;
}

template<typename Tag>
QJsonValue idJson(const std::optional<Id<Tag>>& id)
{
    return id ? QJsonValue(id->value) : QJsonValue();
}

QJsonObject importJson(const Register& source, const ImportReport& report)
{
    // Where sheets differ, the first one's columns stand here, and "sheets" has them all.
    QMap<Field, QString> columns;
    QStringList ignored;
    for (const SheetReading& sheet : source.sheets) {
        if (sheet.used) {
            const auto earlier = std::exchange(columns, sheet.columns);
            columns.insert(earlier);
            ignored += sheet.ignoredColumns;
        }
    }
    ignored.removeDuplicates();
    return {{u"import_id"_s, idJson(report.id)},
            {u"added"_s, report.added},
            {u"known"_s, report.known},
            {u"updated"_s, report.updated},
            {u"sheets"_s, jsonArray(source.sheets, sheetJson)},
            {u"columns"_s, columnsJson(columns)},
            {u"ignored_columns"_s, QJsonArray::fromStringList(ignored)},
            {u"remarks"_s, QJsonArray::fromStringList(source.remarks + report.remarks)}};
}

/// They refer to the register and the report.
struct RowLists
{
    LongList changes;
    LongList ambiguous;
    LongList skipped;
};

RowLists rowListsOf(const Register& source, const ImportReport& report)
{
    const auto change = [&](qsizetype index) {
        const RowChange& each = report.changes[index];
        return withRow(changeJson(each.change), source.rows[each.row]);
    };
    const auto doubt = [&](qsizetype index) {
        const DoubtfulRow& each = report.doubts[index];
        return withRow({{u"document_id"_s, idJson(each.document)},
                        {u"other_id"_s, idJson(each.namesake)},
                        {u"reason"_s, each.reason()}},
                       source.rows[each.row]);
    };
    const auto skipped = [&](qsizetype index) {
        return withRow({{u"reason"_s, report.skipped[index].reason}}, report.skipped[index]);
    };
    return {{u"changes"_s, report.changes.size(), change},
            {u"ambiguous"_s, report.doubts.size(), doubt},
            {u"skipped"_s, report.skipped.size(), skipped}};
}

void showSheets(Output& output, const Register& source)
{
    for (const SheetReading& sheet : source.sheets) {
        const QString name = sheet.name.isEmpty() ? QString() : Tr::tr("Sheet \"%1\": ").arg(singleLine(sheet.name));
        if (!sheet.used) {
            output.say(Tr::tr("%1Not read. %2").arg(name, singleLine(sheet.whyNot)));
            continue;
        }
        QStringList used;
        for (auto column = sheet.columns.cbegin(); column != sheet.columns.cend(); ++column)
            used << keyOf(column.key()) + u'=' + singleLine(column.value());
        output.say(Tr::tr("%1Columns: %2").arg(name, used.join(u", ")));
        if (!sheet.ignoredColumns.isEmpty())
            output.say(Tr::tr("%1Ignored: %2").arg(name, singleLine(sheet.ignoredColumns.join(u", "))));
    }
}

void showRows(Output& output, const Register& source, const RowLists& lists)
{
    QList<Heading> row{{"row", Tr::tr("Row")}, {"number", Tr::tr("Number")}, {"title", Tr::tr("Title")}};
    if (std::ranges::count(source.sheets, true, &SheetReading::used) > 1)
        row.prepend({"sheet", Tr::tr("Sheet")});
    const auto show = [&](const LongList& list, const QList<Heading>& more) {
        if (list.size > 0) {
            output.say({});
            output.table(list.toArray(), row + more);
        }
    };
    show(lists.changes, {{"field", Tr::tr("Changed")}, {"from", Tr::tr("From")}, {"to", Tr::tr("To")}});
    show(lists.ambiguous, {{"document_id", Tr::tr("ID")}, {"reason", Tr::tr("To be looked at")}});
    show(lists.skipped, {{"reason", Tr::tr("Skipped because")}});
}

void importRegister(Invocation& call)
{
    ImportCommands& imports = call.desk().imports;
    const QString path = call.arguments().first();
    const DocumentChange defaults = defaultsFrom(call);
    const Reading reading = require(imports.read(
        require(readWorkbook(path, call.text("encoding").value_or(QString()))), readingChoicesFrom(call, defaults),
        call.has("forget") ? ImportCommands::Memory::Ignore : ImportCommands::Memory::Use));
    const Register& source = reading.content;
    if (!source.question.isEmpty())
        throw Refusal{source.question};
    const bool dry = call.has("dry-run");
    const ImportReport report = require(imports.importRegister(
        source, defaults, dry ? ImportCommands::Run::Dry : ImportCommands::Run::Real, QFileInfo(path).fileName()));
    if (!dry)
        require(imports.remember(reading));

    const RowLists lists = rowListsOf(source, report);
    const LongList documents{u"documents"_s, report.documents.size(),
                             [&](qsizetype index) { return documentJson(report.documents[index]); }};
    const QString summary = dry ? Tr::tr("Would add %L1; %L2 known, of which %L3 would be updated; %L4 skipped.")
                                : Tr::tr("Added %L1; %L2 known, of which %L3 updated; %L4 skipped.");
    Output& output = call.output();
    output.result(importJson(source, report), {lists.changes, lists.ambiguous, lists.skipped, documents},
                  summary.arg(report.added).arg(report.known).arg(report.updated).arg(report.skipped.size()));
    showSheets(output, source);
    for (const QString& remark : source.remarks + report.remarks)
        output.say(singleLine(remark));
    if (!call.has("json"))
        showRows(output, source, lists);
    if (report.id && report.added + report.updated > 0)
        output.say(u'\n' + Tr::tr("To take it back: pulldesk-cli undo-import %1").arg(report.id->value));
    call.finish(report.skipped.isEmpty() ? ExitStatus::Done : ExitStatus::NeedsPerson);
}

} // namespace

QList<Command> importCommands()
{
    return {{u"import"_s, u"FILE"_s, 1, 1,
             Tr::tr("Track every row of a register. The options fill cells that it lacks."),
             defaultOptions()
                 << option("sheet", "NAME",
                           Tr::tr("Read this sheet; repeatable. By default, every visible one with documents."))
                 << option("column", "FIELD=HEADING",
                           Tr::tr("Choose a field's column, or none with an empty heading; repeatable."))
                 << option("date-order", "ORDER", Tr::tr("How 03/01/2026 is meant: %1.").arg(keyList<DateOrder>()))
                 << option("encoding", "NAME", Tr::tr("That of a text file, such as windows-1250."))
                 << option("forget", "", Tr::tr("Drop what was last chosen for a register with these headings."))
                 << option("dry-run", "", Tr::tr("Only say what would happen.")),
             importRegister}};
}

} // namespace pulldesk::cli
