#include "core/engine/transfer/ListTransfer.h"

#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

namespace pulldesk {

ListTransfer::ListTransfer(TransferPlan plan, TransferServices services)
    : Transfer(std::move(plan), std::move(services))
{
}

// The files are looked at first, so that a fault of the archive never has an answer thrown away.
void ListTransfer::run()
{
    if (plan().listedFiles.isEmpty())
        ask();
    else
        surveyFilesAndAsk();
}

void ListTransfer::ask()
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
    end(ending::PageRead{*page});
}

void ListTransfer::surveyFilesAndAsk()
{
    using Found = Result<QList<Revision>, StorageFault>;
    const auto work = [archive = plan().archive, files = plan().listedFiles]() -> Found {
        const QList<Revision> news = survey(archive, files);
        // A share that has just gone must not pass for files that have.
        const StorageResult there = archive.checkIsThere();
        return there ? Found(news) : there.error();
    };
    workers().run(work, this, [this](const Found& found) {
        step([&] {
            if (!found)
                return end(ending::ArchiveFault{found.error()});
            observations().files = *found;
            ask();
        });
    });
}

} // namespace pulldesk
