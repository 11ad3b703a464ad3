#include "core/store/PostgresConnection.h"

#include "core/domain/Text.h"
#include "core/store/DatabaseFile.h"
#include "core/store/Dialect.h"

#include <QRegularExpression>
#include <QSqlError>
#include <QSqlQuery>
#include <QSqlRecord>

namespace pulldesk {
namespace {

constexpr int oldestServer = 14;
constexpr int usualPort = 5432;
constexpr int usesUntilPrepared = 2;
constexpr qsizetype mostPreparedValues = 64;
constexpr qsizetype mostWaitingStatements = 200;
// A plan that was made for an empty table must not outlive its filling.
constexpr Duration planLifetime = 3s;
constexpr int usesPerPlan = 2000;
// Shorter waits for the write lock are left to the caller, as the server would log each as an error.
constexpr Duration shortestLockWait = 100ms;

// Each side gives up on the other after some seconds of silence. A workstation that stops within a transaction thus
// keeps the team from writing for ten seconds at most.
constexpr auto connectOptions =
    "connect_timeout=5 keepalives_idle=5 keepalives_interval=1 keepalives_count=4 tcp_user_timeout=9000 "
    "gssencmode=disable application_name=Pulldesk options='-c search_path=pulldesk -c standard_conforming_strings=on "
    "-c idle_in_transaction_session_timeout=10s -c tcp_user_timeout=10s -c tcp_keepalives_idle=60 "
    "-c client_min_messages=error -c synchronous_commit=on -c jit=off -c work_mem=64MB'"_L1;

QString firstLineOf(const QSqlError& error)
{
    static const QRegularExpression severity(u"\\b(ERROR|FATAL): +"_s);
    const QString text = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    return singleLine(text.section(u'\n', 0, 0).remove(severity));
}

StoreError unreachable(const QString& cause)
{
    return {Tr::tr("The team's database cannot be reached, so nothing can be read or saved now. A running Pulldesk "
                   "reconnects by itself. (%1)")
                .arg(cause),
            false};
}

QString interleave(const QStringList& pieces, const QStringList& fillings)
{
    QString text = pieces.first();
    for (qsizetype i = 0; i < fillings.size(); ++i)
        text.append(fillings[i]).append(pieces.at(i + 1));
    return text;
}

} // namespace

PostgresConnection::PostgresConnection(TeamAddress address)
    : Connection(u"QPSQL"_s)
    , m_address(std::move(address))
{
}

void PostgresConnection::open()
{
    if (const QString refusal = m_address.session->refusal(); !refusal.isEmpty())
        throw StoreError(refusal, false);

    QString options = connectOptions;
    for (auto option = m_address.tls.cbegin(); option != m_address.tls.cend(); ++option) {
        const QString value = QString(option.value()).replace(u'\\', R"(\\)"_L1).replace(u'\'', R"(\')"_L1);
        options += u" %1='%2'"_s.arg(option.key(), value);
    }
    const QUrl& url = m_address.url;
    handle().close();
    handle().setHostName(url.host());
    handle().setPort(url.port(usualPort));
    handle().setDatabaseName(url.path().mid(1));
    handle().setConnectOptions(options);
    if (!handle().open(url.userName(), m_address.session->password()))
        throw openingError();
    m_preparations.clear();
    for (auto& [sql, statement] : m_statements)
        statement.prepared.clear();

    auto unusable = qScopeGuard([this] { handle().close(); });
    int version = 0;
    QString encoding;
    Rows server(send({u"SELECT current_setting('server_version_num')::int / 10000, "
                      "current_setting('server_encoding')"_s},
                     0));
    server.next();
    server.read(version, encoding);
    if (version < oldestServer || encoding != "UTF8"_L1) {
        throw StoreError(
            Tr::tr("A team needs PostgreSQL %1 or later, and a database in UTF8. This is version %2, in %3.")
                .arg(oldestServer)
                .arg(version)
                .arg(encoding),
            false);
    }
    if (!m_address.team.isEmpty()) {
        const Duration askedAt = m_system.uptime();
        checkTeam(*send({u"PREPARE look AS SELECT id, schema_version, commits, "
                         "(extract(epoch FROM clock_timestamp()) * 1000)::bigint FROM pulldesk.team"_s,
                         u"PREPARE count_commit AS UPDATE team SET commits = commits + 1 "
                         "WHERE pg_current_xact_id_if_assigned() IS NOT NULL"_s,
                         u"EXECUTE look"_s},
                        0),
                  askedAt);
    }
    unusable.dismiss();
}

StoreError PostgresConnection::openingError()
{
    if (!handle().isValid())
        return {Tr::tr("Qt's driver for PostgreSQL is missing. On Debian, install libqt6sql6-psql."), false};
    const QString cause = firstLineOf(handle().lastError());
    // Qt gives no code, and the server may speak any language. It names the role whenever it refuses a sign-in.
    const QString role = m_address.url.userName();
    const QRegularExpression namesRole(uR"((?<!\w)%1(?!\w))"_s.arg(QRegularExpression::escape(role)));
    if (!QString(cause).remove(m_address.url.host()).contains(namesRole) && !cause.contains("fe_sendauth"_L1))
        return unreachable(cause);
    const QString message =
        Tr::tr("The team's database does not take the password of \"%1\", or does not let that person in. "
               "Enter the one from IT: in Settings under Team, or with --password-stdin. (%2)")
            .arg(role, cause.section(u": "_s, -1));
    m_address.session->noteRefusal(message);
    return {message, false};
}

void PostgresConnection::checkTeam(QSqlQuery& look, Duration askedAt)
{
    if (!look.next() || look.value(0).toString() != m_address.team)
        throw StoreError(Tr::tr("The database at this address holds another team than the one that was joined."),
                         false);
    if (const int version = look.value(1).toInt(); version != latestSchemaVersion()) {
        throw StoreError(
            version > latestSchemaVersion()
                ? Tr::tr("The team uses a newer version of Pulldesk. Upgrade this workstation; until then it reads and "
                         "writes nothing.")
                : Tr::tr("The team uses an older version of Pulldesk, whose database this one cannot read."),
            false);
    }
    m_commits = look.value(2).toLongLong();
    m_address.session->noteTime(Instant(Duration(look.value(3).toLongLong())), askedAt);
}

Rows PostgresConnection::query(const QString& sql, const QVariantList& values)
{
    if (const auto table = m_reads.answer({sql, values}))
        return Rows(*table);
    const auto ask = [&] { return sendAfterWaiting({spell(sql, values)}); };
    if (m_transaction || !statementFor(sql).isWrite)
        return Rows(reconnecting(ask));

    begin(Commit::Durable);
    auto undo = qScopeGuard([this] { rollBack(); });
    const Answer answer = ask();
    commit();
    undo.dismiss();
    return Rows(answer);
}

void PostgresConnection::readAtOnce(const QList<std::function<void()>>& reads)
{
    m_reads.run(reads, std::bind_front(&PostgresConnection::askAll, this));
}

QList<Rows::Table> PostgresConnection::askAll(const QList<GatheredReads::Question>& questions)
{
    const Answer answer = reconnecting([&] {
        QStringList statements;
        for (const auto& [sql, values] : questions)
            statements << spell(sql, values);
        // Otherwise Qt would ask the server about each column's table before it tells how many columns there are.
        return sendAfterWaiting(statements, statements.size() - 1, Fetch::RowByRow);
    });
    QList<Rows::Table> tables(questions.size());
    for (Rows::Table& table : tables) {
        if (&table != tables.data())
            advance(*answer);
        for (const int width = answer->record().count(); answer->next();) {
            QVariantList& row = table.emplace_back();
            for (int column = 0; column < width; ++column)
                row << answer->value(column);
        }
        if (answer->lastError().isValid())
            throw errorOf(*answer);
    }
    return tables;
}

void PostgresConnection::execute(const QString& sql, const QVariantList& values)
{
    putOff(sql, values, {});
}

void PostgresConnection::executeFor(DocumentId document, const QString& sql, const QVariantList& values)
{
    putOff(sql, values, document);
}

void PostgresConnection::putOff(const QString& sql, const QVariantList& values, std::optional<DocumentId> document)
{
    Q_ASSERT(!m_reads.isGathering());
    if (m_transaction && m_waiting.groups().size() < mostWaitingStatements && values.size() <= mostPreparedValues)
        m_waiting.add(sql, values, document);
    else
        query(sql, values);
}

qint64 PostgresConnection::insert(const QString& sql, const QVariantList& values)
{
    return query(sql + " RETURNING id"_L1, values).one<qint64>();
}

void PostgresConnection::begin(Commit commit)
{
    if (commit == Commit::None) {
        reconnecting([this] { return send({u"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"_s}); });
        m_transaction = commit;
        return;
    }

    // The statements of a write are made for indexes, and the queue's tables change size faster than their statistics.
    QStringList statements{u"BEGIN ISOLATION LEVEL READ COMMITTED"_s, u"SET LOCAL enable_seqscan = off"_s,
                           u"SET LOCAL enable_bitmapscan = off"_s};
    const Duration askedAt = m_system.uptime();
    const QString key = u"(%1, %2)"_s.arg(lockSpace).arg(int(TeamLock::Writer));
    if (m_patience < shortestLockWait)
        statements << "SELECT pg_try_advisory_xact_lock"_L1 + key;
    else
        statements << u"SET LOCAL lock_timeout = %1"_s.arg(m_patience.count())
                   << "SELECT TRUE FROM pg_advisory_xact_lock"_L1 + key;
    const bool hasTeam = !m_address.team.isEmpty();
    if (hasTeam)
        statements << u"EXECUTE look"_s;

    auto undo = qScopeGuard([this] { rollBack(); });
    const Answer answer = reconnecting([&] { return send(statements, hasTeam ? 1 : 0); });
    if (!answer->next() || !answer->value(0).toBool())
        throw StoreError(Tr::tr("The team's database is busy."), false, true);
    if (hasTeam) {
        advance(*answer);
        checkTeam(*answer, askedAt);
    }
    undo.dismiss();
    m_transaction = commit;
}

void PostgresConnection::commit()
{
    const bool counts = m_transaction != Commit::None && !m_address.team.isEmpty();
    try {
        const Answer answer = sendAfterWaiting({counts ? u"EXECUTE count_commit"_s : u"SELECT"_s, u"COMMIT"_s}, 1);
        const bool hasWritten = counts && answer->numRowsAffected() > 0;
        advance(*answer);
        m_ownCommits += hasWritten ? 1 : 0;
        m_transaction.reset();
    } catch (const StoreError&) {
        if (isOpen())
            throw;
        throw StoreError(Tr::tr("The connection to the team's database broke as something was being saved. Once it is "
                                "back, look whether that went through."),
                         false);
    }
}

void PostgresConnection::rollBack()
{
    m_waiting = {};
    m_transaction.reset();
    if (isOpen() && !QSqlQuery(handle()).exec(u"ROLLBACK"_s))
        handle().close();
}

qint64 PostgresConnection::version()
{
    // Nobody else commits while this connection writes.
    if (!m_transaction) {
        const Duration askedAt = m_system.uptime();
        checkTeam(*reconnecting([this] { return send({u"EXECUTE look"_s}); }), askedAt);
    }
    return m_commits - m_ownCommits;
}

PostgresConnection::Statement& PostgresConnection::statementFor(const QString& sql)
{
    static const QRegularExpression verb(u"\\A(?:(INSERT|UPDATE|DELETE)|SELECT|WITH) "_s);
    const auto [entry, isNew] = m_statements.try_emplace(sql);
    if (isNew) {
        const auto match = verb.match(sql);
        entry->second = {toPostgres(sql).split(u'?'), match.hasCaptured(1), match.hasMatch()};
    }
    return entry->second;
}

QString PostgresConnection::spell(const QString& sql, const QVariantList& values)
{
    Literals literals;
    for (const QVariant& value : values)
        literals << PostgresLiteral::of(value, *handle().driver());
    return spell(statementFor(sql), literals);
}

QString PostgresConnection::spell(const WaitingWrites::Group& group)
{
    if (group.runs.size() == 1)
        return spell(group.sql, group.runs.first());
    Literals arrays;
    QList<bool> alwaysNull;
    for (qsizetype i = 0; i < group.runs.first().size(); ++i) {
        QVariantList column;
        for (const QVariantList& run : group.runs)
            column << run[i];
        alwaysNull << arrays.emplace_back(PostgresLiteral::arrayOf(column, *handle().driver())).isNull();
    }
    arrays.removeIf(std::mem_fn(&PostgresLiteral::isNull));
    return spell(statementFor(overArrays(group.sql, alwaysNull)), arrays);
}

QString PostgresConnection::spell(Statement& statement, const Literals& literals)
{
    const bool isPrepared =
        statement.canBePrepared && literals.size() <= mostPreparedValues && ++statement.uses > usesUntilPrepared;
    QStringList texts;
    QByteArray types;
    for (const PostgresLiteral& literal : literals) {
        if (!isPrepared || !literal.isNull())
            texts << literal.text;
        types.append(char(literal.type));
    }
    if (!isPrepared)
        return interleave(statement.pieces, texts);

    statement.uses = usesUntilPrepared;
    if (const Duration now = m_system.uptime();
        !literals.isEmpty() && (++m_usesOfPlans > usesPerPlan || now - m_plannedAt > planLifetime)) {
        m_usesOfPlans = 0;
        m_plannedAt = now;
        m_preparations << u"DISCARD PLANS"_s;
    }
    QString& name = statement.prepared[types];
    if (name.isEmpty())
        name = prepare(statement, literals);
    return "EXECUTE "_L1 + name + (texts.isEmpty() ? QString() : u'(' + texts.join(u',') + u')');
}

// A null has no type to declare, so it becomes part of the statement.
QString PostgresConnection::prepare(const Statement& statement, const Literals& literals)
{
    QStringList types;
    QStringList parameters;
    for (const PostgresLiteral& literal : literals) {
        if (!literal.isNull())
            types << literal.typeName();
        parameters << (literal.isNull() ? literal.text : u'$' + QString::number(types.size()));
    }
    const QString name = u's' + QString::number(++m_preparedCount);
    m_preparations << u"PREPARE %1 %2 AS %3"_s.arg(name, types.isEmpty() ? QString() : u'(' + types.join(u',') + u')',
                                                   interleave(statement.pieces, parameters));
    return name;
}

PostgresConnection::Answer PostgresConnection::sendAfterWaiting(const QStringList& statements, qsizetype before,
                                                                Fetch fetch)
{
    QStringList writes;
    for (const WaitingWrites waiting = std::exchange(m_waiting, {});
         const WaitingWrites::Group& group : waiting.groups())
        writes << spell(group);
    // Which of them were made is not known after a fault, so new ones are.
    auto forget = qScopeGuard([this, hasPreparations = !m_preparations.isEmpty()] {
        for (auto& [sql, statement] : m_statements) {
            if (hasPreparations)
                statement.prepared.clear();
        }
    });
    Answer answer = send(std::exchange(m_preparations, {}) + writes + statements, before, fetch);
    forget.dismiss();
    return answer;
}

// Outside a transaction nothing is lost with a connection, and one that was lost shows only when it is used.
PostgresConnection::Answer PostgresConnection::reconnecting(const std::function<Answer()>& ask)
{
    if (m_transaction || !m_reconnects)
        return ask();
    try {
        if (isOpen())
            return ask();
    } catch (const StoreError&) {
        if (isOpen())
            throw;
    }
    open();
    return ask();
}

PostgresConnection::Answer PostgresConnection::send(const QStringList& statements, qsizetype before, Fetch fetch)
{
    if (!isOpen())
        throw unreachable(Tr::tr("the connection was lost."));
    auto answer = std::make_shared<QSqlQuery>(handle());
    answer->setForwardOnly(fetch == Fetch::RowByRow);
    if (!answer->exec(statements.join(u';')))
        throw errorOf(*answer);
    for (qsizetype i = 1; i < statements.size() - before; ++i)
        advance(*answer);
    return answer;
}

void PostgresConnection::advance(QSqlQuery& answer)
{
    if (!answer.nextResult())
        throw errorOf(answer);
}

StoreError PostgresConnection::errorOf(const QSqlQuery& answer)
{
    const QString cause = firstLineOf(answer.lastError());
    if (!isOpen())
        return unreachable(cause);
    const bool isBusy = answer.lastError().nativeErrorCode() == "55P03"_L1;
    return {Tr::tr("The team's database failed: %1.").arg(cause), false, isBusy};
}

} // namespace pulldesk
