#pragma once

#include "app/demo/Catalogue.h"
#include "core/domain/IssuerFacts.h"

#include <QMap>

namespace pulldesk::demo {

/// What the register says of it on `today`.
IssuerFacts factsOf(const CatalogueEntry& entry, QDate today);

/// A project's addresses by role. Whoever has the ball in the register has one.
QMap<QString, QString> contactsOf(const QString& project);

} // namespace pulldesk::demo
