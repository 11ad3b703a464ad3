#include "core/domain/Cause.h"

#include "core/domain/DocumentType.h"
#include "core/domain/Text.h"
#include "core/domain/Views.h"

namespace pulldesk {
namespace {

Cause causeOfStatus(int status, const QString& subject)
{
    switch (status) {
    case 401:
        return {Tr::tr("Sign-in refused"), Tr::tr("Sign in again or renew the token under Accounts; a link without an "
                                                  "account needs one. Then re-enqueue.")};
    case 403:
        return {Tr::tr("Access denied"),
                Tr::tr("Ask the project admin for access to %1, then re-enqueue.")
                    .arg(subject.isEmpty() || subject == folderName(DocumentType::Other) ? Tr::tr("these documents")
                                                                                         : subject)};
    case 404:
        return {Tr::tr("Not found"),
                Tr::tr("Not published yet, moved, or hidden from you. Ask its author; re-enqueue or correct the URL.")};
    case 407:
        return {Tr::tr("Proxy wants a password"), Tr::tr("Ask IT for the proxy sign-in, and enter it in Settings.")};
    case 408:
    case 504:
        return {Tr::tr("Vendor timed out"), Tr::tr("Re-enqueue later. If it lasts, tell the vendor's support.")};
    case 410:
        return {Tr::tr("Withdrawn"), Tr::tr("The vendor removed it for good. Confirm with its author, then dismiss.")};
    case 412:
        return {Tr::tr("Pinned version replaced"),
                Tr::tr("The vendor has another version now. Unpin the document to take it, or dismiss.")};
    case 429:
        return {Tr::tr("Vendor is throttling"), Tr::tr("Re-enqueue later, or pull less often.")};
    case 503:
        return {Tr::tr("Vendor unavailable"), Tr::tr("Re-enqueue later. If it lasts, tell the vendor's support.")};
    case 520:
    case 521:
    case 523:
        return {
            Tr::tr("Vendor's server is down (%1)").arg(status),
            Tr::tr("The service in front of it got no proper answer. Re-enqueue later; if it lasts, tell the vendor.")};
    case 522:
    case 524:
        return {Tr::tr("Vendor's server timed out (%1)").arg(status),
                Tr::tr("The service in front of it gave up waiting. Re-enqueue later; if it lasts, tell the vendor.")};
    default:
        if (status >= 500) {
            return {Tr::tr("Vendor error %1").arg(status),
                    Tr::tr("Re-enqueue later. If it lasts, send the details to the vendor's support.")};
        }
        return {Tr::tr("Request refused (%1)").arg(status),
                Tr::tr("Check the URL. If it is right, send the details to the vendor's support.")};
    }
}

Cause causeOfCode(ErrorCode code, const QString& subject)
{
    switch (code.kind) {
    case ErrorKind::Http:
        return causeOfStatus(code.httpStatus, subject);
    case ErrorKind::ConnectTimeout:
        return {Tr::tr("No answer from the host"), Tr::tr("Check the network or VPN, or ask IT. Then re-enqueue.")};
    case ErrorKind::ReadTimeout:
        return {Tr::tr("Transfer stalled"),
                Tr::tr("Re-enqueue. For slow vendors, raise the read timeout in Settings.")};
    case ErrorKind::ConnectionFailed:
        return {Tr::tr("Could not connect"), Tr::tr("Check the URL and the network, or ask IT. Then re-enqueue.")};
    case ErrorKind::TlsFailed:
        return {Tr::tr("Certificate not trusted"),
                Tr::tr("Ask IT. If your network inspects traffic, add its certificate file in Settings.")};
    case ErrorKind::Truncated:
        return {Tr::tr("File arrived incomplete"),
                Tr::tr("Re-enqueue. If it lasts, ask its author to upload it again.")};
    case ErrorKind::ChecksumMismatch:
        return {Tr::tr("File arrived damaged"), Tr::tr("Re-enqueue. If it lasts, ask its author to upload it again.")};
    case ErrorKind::UnexpectedContent:
        return {Tr::tr("Not the document"),
                Tr::tr("Often a sign-in page. Use a direct link or an account, or accept the file if it is right.")};
    case ErrorKind::BadRedirect:
        return {Tr::tr("Link leads nowhere safe"), Tr::tr("Ask its author for a fresh link, and correct the URL.")};
    case ErrorKind::TooLarge:
        return {Tr::tr("Too large"), Tr::tr("Raise the size limit in Settings and re-enqueue, or fetch it by hand.")};
    case ErrorKind::SignInRequired:
        return {Tr::tr("Sign-in needed"), Tr::tr("Sign in under Accounts. Its pulls then go on by themselves.")};
    case ErrorKind::StorageFailed:
        return {Tr::tr("Archive trouble"), Tr::tr("Ask IT to check the archive folder, then re-enqueue.")};
    case ErrorKind::Interrupted:
        return {Tr::tr("Interrupted"), Tr::tr("Re-enqueue.")};
    case ErrorKind::InternalError:
        return {Tr::tr("Fault in Pulldesk"), Tr::tr("Re-enqueue. If it lasts, copy the details for support.")};
    case ErrorKind::Finding:
        return {Tr::tr("Finding"),
                Tr::tr("Another program has a doubt. Open the document and check it, then resolve or dismiss.")};
    }
    Q_UNREACHABLE();
}

Cause causeOfFinding(QString code)
{
    const Cause cause = causeOfCode({ErrorKind::Finding}, {});
    return {u"%1: %2"_s.arg(cause.title, code.replace(u'_', u' ')), cause.remedy};
}

} // namespace

Cause causeOf(ErrorCode code, Obstacle obstacle, const QString& subject)
{
    switch (obstacle) {
    case Obstacle::None:
        return causeOfCode(code, subject);
    case Obstacle::ServerPassword:
        return {Tr::tr("Server wants a password"),
                Tr::tr("Add an account for that server under Accounts, with a user name and password, and give the "
                       "document that account. If it has one, check both.")};
    case Obstacle::Blocked:
        return {Tr::tr("Blocked by your network"),
                Tr::tr("Ask IT to allow that host in the company's proxy or web filter, then re-enqueue.")};
    case Obstacle::ExpiredLink:
        return {Tr::tr("Link has expired"), Tr::tr("Ask its sender for a new link, and correct the URL.")};
    case Obstacle::DamagedLink:
        return {Tr::tr("Link is damaged"),
                Tr::tr("Copy the whole link again, or ask its sender for a new one, and correct the URL.")};
    case Obstacle::LinkPassword:
        return {Tr::tr("Link has a password"),
                Tr::tr("Ask its sender for a link without one, or download the file in your browser and resolve with "
                       "that file.")};
    case Obstacle::Viewer:
        return {Tr::tr("Link opens a viewer"),
                Tr::tr("Correct the URL to the link behind its Download button, or ask its sender for a link to the "
                       "file itself that allows downloading.")};
    case Obstacle::Confirmation:
        return {Tr::tr("Download must be confirmed"),
                Tr::tr("Open the link in your browser, confirm the download, and resolve with that file.")};
    case Obstacle::RobotCheck:
        return {Tr::tr("Site checks for robots"),
                Tr::tr("Download the file in your browser and resolve with that file, or ask the site's owner to let "
                       "Pulldesk through.")};
    case Obstacle::DownloadQuota:
        return {Tr::tr("Download limit reached"),
                Tr::tr("Re-enqueue it for tomorrow, or ask its sender to share a copy under a new link.")};
    case Obstacle::SignInPage:
        return {Tr::tr("Link needs a sign-in"),
                Tr::tr("Ask its sender for a link that anyone can open, or give the document an account. Or download "
                       "the file in your browser and resolve with that file.")};
    case Obstacle::ProxySignIn:
        return causeOfStatus(407, subject);
    case Obstacle::ProxyDown:
        return {Tr::tr("Proxy does not answer"),
                Tr::tr("Check the VPN and the proxy's address in Settings, or ask IT. Then re-enqueue.")};
    }
    Q_UNREACHABLE();
}

Cause causeOf(const Failure& failure, const QString& subject)
{
    return causeOf(failure.code, failure.obstacle, subject);
}

Cause causeOf(const DeadLetter& letter, const QString& subject)
{
    return letter.finding ? causeOfFinding(letter.finding->code) : causeOf(letter.failure, subject);
}

Cause causeOf(const DeadLetterGroup& group)
{
    if (group.findingCode)
        return causeOfFinding(*group.findingCode);
    return causeOf(ErrorCode::parse(group.key).value_or(ErrorCode{}), group.obstacle(),
                   group.commonType ? folderName(*group.commonType) : QString());
}

QString requestToSender(const Failure& failure)
{
    switch (failure.obstacle) {
    case Obstacle::None:
        break;
    case Obstacle::Blocked:
    case Obstacle::ProxySignIn:
    case Obstacle::ProxyDown:
        return {};
    case Obstacle::ExpiredLink:
    case Obstacle::DamagedLink:
        return Tr::tr("The links that we have for these no longer work. Please send new ones:");
    default:
        return Tr::tr("The links that we have for these do not lead straight to the file. Please send links that do, "
                      "or the files:");
    }
    if (failure.code == ErrorCode::http(401) || failure.code == ErrorCode::http(403))
        return Tr::tr("We have no access to these. Please give us access, or send the files:");
    if (failure.code == ErrorCode::http(404) || failure.code == ErrorCode::http(410))
        return Tr::tr(
            "These are not where we were told to find them. Please publish them, or tell us if they are withdrawn:");
    switch (failure.code.kind) {
    case ErrorKind::Truncated:
    case ErrorKind::ChecksumMismatch:
        return Tr::tr("These arrive incomplete or damaged. Please upload them again:");
    case ErrorKind::UnexpectedContent:
    case ErrorKind::BadRedirect:
        return Tr::tr("The links that we have for these do not give the document. Please send new ones, or the files:");
    default:
        return {};
    }
}

} // namespace pulldesk
