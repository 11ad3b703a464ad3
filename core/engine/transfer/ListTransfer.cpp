#include "core/engine/transfer/ListTransfer.h"

#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

namespace pulldesk {

ListTransfer::ListTransfer(TransferPlan plan, TransferServices services)
    : Transfer(std::move(plan), std::move(services))
{
}

void ListTransfer::run()
{
    authorize([this] {
        call(connector().listRequest(plan().scope.value(), plan().pull.progress), isForConnector,
             [this](const ApiReply& reply) { read(reply); });
    });
}

void ListTransfer::read(const ApiReply& reply)
{
    auto page = connector().readList(plan().scope.value(), plan().pull.progress, reply);
    if (!page)
        return fail(page.error());
    if (page->cursor && *page->cursor == plan().pull.progress)
        return fail({ErrorKind::UnexpectedContent, Tr::tr("The vendor's list does not advance from page to page.")});
    for (ListedRecord& record : page->records)
        record.problem.message = singleLine(redactor().text(record.problem.message));
    attempt().bodyStart.clear();
    if (plan().listedFiles.isEmpty())
        return end(ending::PageRead{*page});
    surveyFilesAndEnd(*page);
}

void ListTransfer::surveyFilesAndEnd(const ListPage& page)
{
    using Found = Result<QList<Revision>, StorageFault>;
    const auto work = [archive = plan().archive, files = plan().listedFiles]() -> Found {
        const QList<Revision> news = survey(archive, files);
        // A share that has just gone must not pass for files that have.
        const StorageResult there = archive.checkIsThere();
        return there ? Found(news) : there.error();
    };
    workers().run(work, this, [this, page](const Found& found) {
        step([&] {
            if (!found)
                return end(ending::ArchiveFault{found.error()});
            observations().files = *found;
            end(ending::PageRead{page});
        });
    });
}

} // namespace pulldesk
