#pragma once

#include "ui/common/Backend.h"

namespace pulldesk::ui {

/// Lets the search index catch up with the database, bit by bit and on a desk of its own.
class SearchUpkeep : public QObject
{
    Q_OBJECT

public:
    SearchUpkeep(Backend& backend, QObject* parent);

private:
    void lookSoon(Duration delay);
    void catchUp();

    AsyncDesk m_desk;
    QTimer m_rest;
};

} // namespace pulldesk::ui
