#pragma once

#include "app/cli/Command.h"

// The options that give a document's details, and what they say.

namespace pulldesk::cli {

/// What many documents can have in common.
QList<QCommandLineOption> defaultOptions();
DocumentChange defaultsFrom(Invocation& call);

QList<QCommandLineOption> editionOptions();

QList<QCommandLineOption> detailOptions();
DocumentChange detailsFrom(Invocation& call);

} // namespace pulldesk::cli
