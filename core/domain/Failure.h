#pragma once

#include "core/domain/Keys.h"

namespace pulldesk {

enum class ErrorKind {
    Http,
    ConnectTimeout,
    ReadTimeout,
    ConnectionFailed,
    TlsFailed,
    Truncated,
    ChecksumMismatch,
    UnexpectedContent,
    BadRedirect,
    TooLarge,
    SignInRequired,
    StorageFailed,
    Interrupted,
    InternalError,
    Finding, ///< No pull fails with it: another program has raised the entry.
};

constexpr auto keysOf(ErrorKind)
{
    return std::array{"http",
                      "connect_timeout",
                      "read_timeout",
                      "connection_failed",
                      "tls_failed",
                      "truncated",
                      "checksum_mismatch",
                      "unexpected_content",
                      "bad_redirect",
                      "too_large",
                      "sign_in_required",
                      "storage_failed",
                      "interrupted",
                      "internal_error",
                      "finding"};
}

/// The stable name of a cause: "http_404", "read_timeout".
struct ErrorCode
{
    ErrorKind kind = ErrorKind::InternalError;
    int httpStatus = 0; ///< For ErrorKind::Http only.

    static ErrorCode http(int status) { return {ErrorKind::Http, status}; }
    static std::optional<ErrorCode> parse(QStringView text);
    QString toString() const;

    friend bool operator==(const ErrorCode&, const ErrorCode&) = default;
};

/// What stood between a link and its file, where that is known. It picks the advice, as one code has many causes.
enum class Obstacle {
    None,
    ServerPassword, ///< The server asks for a user name and password.
    Blocked,        ///< By the company's proxy or filter.
    ExpiredLink,    ///< Or withdrawn by its sender.
    DamagedLink,    ///< Its signature does not fit it.
    LinkPassword,
    Viewer,
    Confirmation, ///< A page asks whether to download, and does not take yes for an answer.
    RobotCheck,
    DownloadQuota,
    SignInPage,
    ProxySignIn, ///< The proxy refuses our sign-in, or we have none to give.
    ProxyDown,
};

constexpr auto keysOf(Obstacle)
{
    return std::array{"none",          "server_password", "blocked",      "expired_link", "damaged_link",
                      "link_password", "viewer",          "confirmation", "robot_check",  "download_quota",
                      "sign_in_page",  "proxy_sign_in",   "proxy_down"};
}

/// Why an attempt did not bring the document. The message holds no secrets.
struct Failure
{
    Failure() = default;
    Failure(ErrorKind kind, QString message);
    Failure(ErrorCode code, QString message);

    ErrorCode code;
    QString message;
    Obstacle obstacle = Obstacle::None;
};

} // namespace pulldesk
