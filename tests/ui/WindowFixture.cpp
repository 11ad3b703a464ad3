#include "tests/ui/WindowFixture.h"

#include "ui/common/LiveQuery.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLoggingCategory>

namespace pulldesk::test {
namespace {

void prepareApplication()
{
    QLoggingCategory::setFilterRules(u"pulldesk.*.info=false\npulldesk.*.warning=false\ncore.accounts=false"_s);
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

DataFolder setUpForWindow(DataFolder folder, const QString& archive, const Clock& clock)
{
    Desk desk(folder, clock);
    Settings settings = desk.settings.current();
    settings.archiveDir = archive;
    settings.proxy.mode = ProxyChoice::Mode::None;
    settings.secretStorage = SecretStorage::File;
    must(desk.settings.save(settings));
    return folder;
}

} // namespace

WindowFixture::WindowFixture(const MakeFolder& makeFolder)
    : folder([&] {
        prepareApplication();
        return makeFolder
                   ? makeFolder(scratchPath(u"data"_s), clock)
                   : setUpForWindow(m_database.makeFolder(scratchPath(u"data"_s)), scratchPath(u"archive"_s), clock);
    }())
    , desk(folder, clock)
    , backend(folder, clock)
    , workspace(backend, atVendors.surroundings())
    , window(workspace)
    , person(&window, [this] { return backend.isIdle(); })
{

    for (const auto announced : {&ui::Backend::changed, &ui::Backend::commandDone})
        connect(&backend, announced, this, [this] {
            try {
                m_announcedVersion = m_observer.version();
            } catch (const StoreError&) {
                // A test has taken the server away.
            }
        });
    qApp->installEventFilter(this);
    window.show();
    QVERIFY(QTest::qWaitForWindowExposed(&window));
}

bool WindowFixture::eventFilter(QObject* watched, QEvent* event)
{
    const auto* view = event->type() == QEvent::Show ? qobject_cast<QAbstractItemView*>(watched) : nullptr;
    QAbstractItemModel* model = view ? view->model() : nullptr;
    const bool isOurs = model && QByteArrayView(model->metaObject()->className()).startsWith("pulldesk");
    if (isOurs && !model->findChild<QAbstractItemModelTester*>())
        new QAbstractItemModelTester(model, model);
    return false;
}

QList<DocumentId> WindowFixture::track(const QByteArray& prefix, int count, const QString& project, DocumentType type)
{
    Register source;
    for (int number = 1; number <= count; ++number) {
        source.rows << RegisterRow{number, site.url('/' + prefix + QByteArray::number(number) + ".pdf"), type, project,
                                   QString::fromLatin1(prefix + QByteArray::number(number).rightJustified(3, '0'))};
    }
    QList<DocumentId> ids;
    for (const Document& document : must(desk.imports.importRegister(source, {})).documents)
        ids << document.id;
    return ids;
}

void WindowFixture::pullAll()
{
    must(desk.queue.pullEverything());
    awaitIdle();
}

void WindowFixture::awaitIdle()
{
    person.awaitAnswers();
    awaitOrAbort([this] { return desk.queries.pullIds().isEmpty() && isWindowUpToDate(); },
                 [this] { return u"an idle window that is up to date. It says: %1"_s.arg(person.read("queue")); });
}

bool WindowFixture::isWindowUpToDate()
{
    const auto queries = backend.findChildren<ui::LiveQuery*>() + workspace.findChildren<ui::LiveQuery*>();
    return m_announcedVersion == m_observer.version() && backend.isIdle()
           && std::ranges::none_of(queries, &ui::LiveQuery::isBehind);
}

QByteArray WindowFixture::stored(DocumentId id) const
{
    const auto revision = desk.queries.documentRows({id}).at(0).revision;
    return revision ? readFile(desk.queries.archive().absolute(revision->path)) : QByteArray();
}

qsizetype WindowFixture::letters(std::optional<DeadLetterState> state) const
{
    return desk.queries.deadLetterIds({.state = state}).size();
}

} // namespace pulldesk::test
