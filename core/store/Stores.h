#pragma once

#include "core/store/AccountStore.h"
#include "core/store/ActivityView.h"
#include "core/store/AlertStore.h"
#include "core/store/AttemptStore.h"
#include "core/store/Database.h"
#include "core/store/DeadLetterStore.h"
#include "core/store/DeadLetterView.h"
#include "core/store/DocumentStore.h"
#include "core/store/DocumentView.h"
#include "core/store/HistoryStore.h"
#include "core/store/HoldStore.h"
#include "core/store/LogView.h"
#include "core/store/NewsStore.h"
#include "core/store/NoticeStore.h"
#include "core/store/PastVersionStore.h"
#include "core/store/ProjectStore.h"
#include "core/store/PullStore.h"
#include "core/store/RecordEntryStore.h"
#include "core/store/RefilingStore.h"
#include "core/store/RevisionStore.h"
#include "core/store/RevisionView.h"
#include "core/store/SearchIndex.h"
#include "core/store/SettingsStore.h"
#include "core/store/TeamStore.h"
#include "core/store/VendorRecordStore.h"
#include "core/store/WatchStore.h"

namespace pulldesk {

/// One connection to a prepared database, and every store on it.
struct Stores
{
    explicit Stores(const DatabaseAddress& address)
        : database(address)
    {
    }

    Database database;
    AccountStore accounts{database};
    AlertStore alerts{database};
    AttemptStore attempts{database};
    DeadLetterStore deadLetters{database};
    DocumentStore documents{database};
    HistoryStore history{database};
    HoldStore holds{database};
    NewsStore news{database};
    NoticeStore notices{database};
    PastVersionStore pastVersions{database};
    ProjectStore projects{database};
    PullStore pulls{database};
    RecordEntryStore recordEntries{database};
    RefilingStore refilings{database};
    RevisionStore revisions{database};
    SearchIndex searchIndex{database};
    SettingsStore settings{database};
    TeamStore team{database};
    VendorRecordStore vendorRecords{database};
    WatchStore watches{database};

    ActivityView activity{database};
    DeadLetterView deadLetterView{database};
    DocumentView documentView{database};
    LogView logView{database};
    RevisionView revisionView{database};
};

} // namespace pulldesk
