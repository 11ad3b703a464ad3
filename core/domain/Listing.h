#pragma once

#include "core/domain/Checksum.h"
#include "core/domain/DocumentType.h"
#include "core/domain/Failure.h"
#include "core/domain/IssuerFacts.h"

#include <QUrl>

namespace pulldesk {

struct VendorProject
{
    QString id; ///< All that a connector needs to find the project again.
    QString name;
};

/// One file of a vendor record. Nothing here is a secret or a signed link, as all of it is stored.
struct ListedFile
{
    QString key;    ///< The same for every version of the file, and distinct within a project's listing of one type.
    QString marker; ///< Changes exactly when the vendor has a new version.
    QByteArray locator; ///< What the connector needs to find these bytes again; opaque to everyone else.
    QUrl url;           ///< A stable address at the vendor's API, which people see and whose host is asked first.
    QString number;
    QString title;
    QString fileName;    ///< With its extension.
    QStringList folders; ///< Where it lies in a file tree, outermost first.
    QUrl webPage;
    /// Shared with the file's copies on other records, where the vendor makes such. A copy takes its document over.
    QString likeness;
    IssuerFacts facts; ///< Its edition is that of the version which `marker` stands for.
};

/// An RFI, a submittal, a sheet, a file in a tree: what a vendor lists, and what may vanish.
struct ListedRecord
{
    enum class State {
        Read,       ///< `files` is complete.
        Unchanged,  ///< Its marker is the known one, so its files were not looked at.
        Unreadable, ///< See `problem`. One bad record does not stop the rest.
    };

    QString key; ///< Distinct within a project's listing of one type.
    QString marker;
    State state = State::Read;
    QList<ListedFile> files;
    QString number;
    QString title;
    QUrl webPage;
    Failure problem;
};

} // namespace pulldesk
