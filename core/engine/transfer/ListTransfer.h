#pragma once

#include "core/engine/transfer/Transfer.h"

namespace pulldesk {

/// An attempt at the next page of a vendor's list.
class ListTransfer final : public Transfer
{
public:
    ListTransfer(TransferPlan plan, TransferServices services);

private:
    void run() override;
    void ask();
    void read(const ApiReply& reply);
    void surveyFilesAndAsk();
};

} // namespace pulldesk
