#include "ui/common/HoldBanners.h"

#include "core/domain/Text.h"
#include "ui/common/FormDialog.h"

namespace pulldesk::ui {
namespace {

// When the network is down, every host is held.
constexpr qsizetype mostBanners = 4;

/// "Clinic, Depot, Tower and 4 more".
QString nameAFew(QStringList names)
{
    constexpr qsizetype mostNamed = 3;
    constexpr qsizetype longestName = 48;
    for (QString& name : names) {
        name = singleLine(projectName(name));
        if (name.size() > longestName)
            name = name.left(longestName - 1) + u'…';
    }
    if (names.size() <= mostNamed + 1)
        return names.join(u", ");
    return Tr::tr("%1 and %2 more")
        .arg(names.mid(0, mostNamed).join(u", "), QLocale().toString(names.size() - mostNamed));
}

QString describeSubject(const Held& held)
{
    if (held.hold.bytesNeeded > 0)
        return Tr::tr("Files that do not fit are on hold");
    if (held.hold.scope == HoldScope::everything() || held.hold.scope == HoldScope::archive())
        return Tr::tr("All projects are on hold");
    const QString projects =
        held.projects == QStringList{QString()} ? Tr::tr("documents without a project") : nameAFew(held.projects);
    if (held.accounts.isEmpty())
        return projects.isEmpty() ? Tr::tr("No project is held up yet") : Tr::tr("On hold: %1").arg(projects);
    const QString accounts = nameAFew(held.accounts);
    return projects.isEmpty() ? Tr::tr("On hold at %1").arg(accounts)
                              : Tr::tr("On hold at %1: %2").arg(accounts, projects);
}

QString describeEnd(const Hold& hold, Instant now)
{
    if (!hold.until)
        return hold.needsPerson() ? Tr::tr("Until you act") : Tr::tr("Ends by itself once that is mended");
    if (hold.isIncident())
        return *hold.until > now ? Tr::tr("Next probe in %1").arg(describeCountdown(*hold.until - now))
                                 : Tr::tr("Probing");
    return Tr::tr("Ends in %1, at %2").arg(describeCountdown(*hold.until - now), describeTime(*hold.until, now));
}

} // namespace

HoldBanners::HoldBanners(Workspace& workspace, QWidget* page)
    : m_workspace(workspace)
    , m_live(workspace.backend(), page)
    , m_list(column({}, 6))
    , m_more(makeLabel({}, TextStyle::Muted))
{
    setObjectName(u"holds"_s);
    setLayout(column({m_list, m_more}, 6));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
    connect(&m_countdown, &QTimer::timeout, this, &HoldBanners::showEnds);
    m_live.ask(
        [](Desk& desk) {
            const Queries& queries = desk.queries;
            return queries.atOnce([&] { return queries.held(); }, [&] { return queries.isArchiveAway(); });
        },
        [this](const auto& answer) {
            const auto& [held, isArchiveAway] = answer;
            m_archiveIsAway = isArchiveAway;
            showHolds(held);
        });
}

void HoldBanners::showHolds(const QList<Held>& holds)
{
    QList<Held> shown = holds;
    std::stable_partition(shown.begin(), shown.end(), [](const Held& held) { return !held.hold.until; });
    shown = shown.mid(0, mostBanners);

    // A banner stays while its hold does, so that its button does not vanish under the pointer.
    QList<Banner> old = std::exchange(m_banners, {});
    for (const Held& held : std::as_const(shown)) {
        const Hold& hold = held.hold;
        const auto same = std::ranges::find_if(old, [&](const Banner& banner) {
            return banner.hold.scope == hold.scope && banner.hold.cause == hold.cause;
        });
        Banner banner = same == old.end() ? makeBanner(hold) : old.takeAt(same - old.begin());
        banner.hold = hold;
        banner.subject->setText(describeSubject(held));
        banner.subject->setToolTip(plainTip(held.projects.join(u'\n').trimmed()));
        banner.reason->setText(hold.reason);
        m_banners << banner;
    }
    for (const Banner& gone : std::as_const(old))
        delete gone.frame;

    m_more->setText(counted(holds.size() - shown.size(), tr("And %1 more hold."), tr("And %1 more holds.")));
    m_more->setVisible(holds.size() > shown.size());
    setVisible(!holds.isEmpty());
    holds.isEmpty() ? m_countdown.stop() : m_countdown.start(500ms);
    showEnds();
}

HoldBanners::Banner HoldBanners::makeBanner(const Hold& hold)
{
    const bool grave =
        hold.cause == HoldCause::SignIn || hold.cause == HoldCause::ProxySignIn || hold.scope == HoldScope::archive();
    Banner banner{hold, nullptr, makeLabel({}, TextStyle::Heading, "holdSubject"),
                  makeLabel({}, TextStyle::Body, "holdReason"), makeLabel({}, TextStyle::Muted, "holdEnd")};
    banner.end->setWordWrap(false);
    const QString verb = hold.cause == HoldCause::SignIn         ? tr("Go to Accounts")
                         : hold.cause == HoldCause::ProxySignIn  ? tr("Try once more")
                         : hold.cause == HoldCause::ArchiveInUse ? tr("Take over")
                                                                 : tr("Resume now");
    QPushButton* button = makeButton(verb, "resumeHold");
    connect(button, &QPushButton::clicked, this, [this, hold] {
        if (hold.cause == HoldCause::SignIn)
            emit m_workspace.pageRequested(PageId::Accounts);
        else if (hold.cause == HoldCause::Archive && m_archiveIsAway)
            confirmNewArchive();
        else if (hold.cause == HoldCause::ArchiveInUse)
            confirmTakeOver();
        else
            resume(hold.scope);
    });
    QHBoxLayout* content = row({makeIconLabel(themedIcon(grave ? "error" : "hold", grave ? Tone::Bad : Tone::Warning)),
                                column({banner.subject, banner.reason}, 0), banner.end, button},
                               12);
    content->setStretch(1, 1);
    if (hold.cause == HoldCause::ProxySignIn || hold.scope == HoldScope::archive()) {
        QPushButton* settings = makeButton(tr("Go to Settings"), "holdSettings");
        connect(settings, &QPushButton::clicked, this, [this] { emit m_workspace.pageRequested(PageId::Settings); });
        content->insertWidget(content->indexOf(button), settings);
    }
    banner.frame = makePanel(grave ? "alarm" : "caution", padded(content, 12, 6));
    m_list->addWidget(banner.frame);
    return banner;
}

void HoldBanners::resume(const HoldScope& scope)
{
    m_workspace.act([scope](Desk& desk) { return desk.queue.resume(scope); });
}

void HoldBanners::confirmNewArchive()
{
    auto* dialog = new FormDialog(window(), tr("Make this folder the archive?"),
                                  tr("If its drive is only disconnected, cancel and connect it: Pulldesk then goes on "
                                     "by itself. Otherwise every current file that is not in the folder is downloaded "
                                     "again, and the superseded ones stay where they are."),
                                  tr("Use this folder"));
    resumeArchiveAfter(dialog);
}

void HoldBanners::confirmTakeOver()
{
    resumeArchiveAfter(new FormDialog(window(), tr("Take the archive over?"),
                                      tr("Whoever else uses it, a colleague or a whole team, can then no longer pull, "
                                         "and their files may be replaced or moved. To leave it to them, cancel and "
                                         "choose another archive folder under Settings."),
                                      tr("Take over")));
}

void HoldBanners::resumeArchiveAfter(FormDialog* question)
{
    connect(question, &FormDialog::submitted, this, [this, question] {
        question->accept();
        resume(HoldScope::archive());
    });
    question->preferCancel();
    question->open();
}

void HoldBanners::showEnds()
{
    for (const Banner& banner : std::as_const(m_banners))
        banner.end->setText(describeEnd(banner.hold, m_workspace.backend().now()));
}

} // namespace pulldesk::ui
