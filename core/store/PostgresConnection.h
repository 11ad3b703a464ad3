#pragma once

#include "core/store/Connection.h"
#include "core/store/GatheredReads.h"
#include "core/store/PostgresLiteral.h"
#include "core/store/TeamAddress.h"
#include "core/store/WaitingWrites.h"

#include <unordered_map>

namespace pulldesk {

/// The first half of the key of each advisory lock: "PDSK".
constexpr int lockSpace = 0x5044534B;
enum class TeamLock { Writer, Puller };

/// A team's database. It connects when it is first used, and again after a loss, unless that is within a transaction.
/// A round trip costs more than most statements, so within a transaction writes wait to go along with the next read.
class PostgresConnection final : public Connection
{
public:
    explicit PostgresConnection(TeamAddress address);

    Rows query(const QString& sql, const QVariantList& values) override;
    void execute(const QString& sql, const QVariantList& values) override;
    void executeFor(DocumentId document, const QString& sql, const QVariantList& values) override;
    qint64 insert(const QString& sql, const QVariantList& values) override;
    void readAtOnce(const QList<std::function<void()>>& reads) override;

    /// Every commit is durable, as colleagues act on what they have seen.
    void begin(Commit commit) override;
    void commit() override;
    void rollBack() override;
    void setPatience(Duration patience) override { m_patience = patience; }

    qint64 version() override;
    qint64 ownChanges() override { return m_ownCommits; }

    void stopReconnecting() override { m_reconnects = false; }

private:
    using Answer = std::shared_ptr<QSqlQuery>;
    using Literals = QList<PostgresLiteral>;
    enum class Fetch { Whole, RowByRow };

    struct Statement
    {
        QStringList pieces; ///< What lies between its parameters.
        bool isWrite = false;
        bool canBePrepared = false;
        int uses = 0;
        QHash<QByteArray, QString> prepared; ///< Their names, by the types of the values.
    };

    void open();
    StoreError openingError();
    void checkTeam(QSqlQuery& look, Duration askedAt);
    Statement& statementFor(const QString& sql);
    QList<Rows::Table> askAll(const QList<GatheredReads::Question>& questions);
    void putOff(const QString& sql, const QVariantList& values, std::optional<DocumentId> document);
    QString spell(const QString& sql, const QVariantList& values);
    QString spell(const WaitingWrites::Group& group);
    QString spell(Statement& statement, const Literals& literals);
    QString prepare(const Statement& statement, const Literals& literals);
    /// These give the result of the last statement, or of the one so many before it.
    Answer sendAfterWaiting(const QStringList& statements, qsizetype before = 0, Fetch fetch = Fetch::Whole);
    Answer send(const QStringList& statements, qsizetype before = 0, Fetch fetch = Fetch::Whole);
    Answer reconnecting(const std::function<Answer()>& ask);
    void advance(QSqlQuery& answer);
    StoreError errorOf(const QSqlQuery& answer);

    TeamAddress m_address;
    SystemClock m_system;
    std::unordered_map<QString, Statement> m_statements;
    int m_preparedCount = 0;
    QStringList m_preparations; ///< Yet to be sent.
    WaitingWrites m_waiting;    ///< The same, and lost with the transaction.
    GatheredReads m_reads;
    std::optional<Commit> m_transaction;
    Duration m_patience = 30s;
    Duration m_plannedAt{};
    int m_usesOfPlans = 0;
    qint64 m_commits = 0; ///< Of the whole team, at the last look.
    qint64 m_ownCommits = 0;
    bool m_reconnects = true;
};

} // namespace pulldesk
