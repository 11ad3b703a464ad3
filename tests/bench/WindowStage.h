#pragma once

#include "tests/bench/WindowTimes.h"
#include "tests/ui/WindowFixture.h"

namespace pulldesk::test {

constexpr std::array pagesWithRows{ui::PageId::Overview,  ui::PageId::Activity, ui::PageId::DeadLetters,
                                   ui::PageId::Documents, ui::PageId::Logs,     ui::PageId::Arrivals,
                                   ui::PageId::AsOf,      ui::PageId::Accounts};

/// The window on a data folder, with a clock that can leap.
struct Stage
{
    explicit Stage(const QString& path)
        : folder(path)
    {
        window.show();
        waitUntil([this] { return backend.isIdle(); });
    }

    /// Without `model`, what is painted first is what the window had at hand.
    Times time(const std::function<void()>& action, const ui::IdModel* model = nullptr)
    {
        bool hasRows = !model;
        const QObject listener;
        if (model) {
            for (const auto signal : {&ui::IdModel::started, &ui::IdModel::refreshed})
                QObject::connect(model, signal, &listener, [&] { hasRows = true; });
        }
        QElapsedTimer elapsed;
        elapsed.start();
        action();
        waitUntil([&] { return hasRows || backend.isIdle(); });
        for (const QEvent::Type type : {QEvent::LayoutRequest, QEvent::UpdateRequest})
            QCoreApplication::sendPostedEvents(nullptr, type);
        const Millis painted = timeOf(elapsed);
        do {
            waitUntil([this] { return backend.isIdle(); });
            QCoreApplication::processEvents();
        } while (!backend.isIdle());
        return {painted, timeOf(elapsed)};
    }

    void wait(Duration length)
    {
        QTimer timer;
        timer.setSingleShot(true);
        timer.start(length);
        waitUntil([&] { return !timer.isActive(); });
    }

    void awaitIdle()
    {
        do {
            wait(700ms);
        } while (!desk.queries.pullIds().isEmpty());
    }

    LeapingClock clock;
    DataFolder folder;
    Desk desk{folder, clock};
    ui::Backend backend{folder, clock};
    ui::Workspace workspace{backend};
    ui::MainWindow window{workspace};
    Person person{&window, [this] { return backend.isIdle(); }};
};

} // namespace pulldesk::test
