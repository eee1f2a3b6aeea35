#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <curl/curl.h>

#include "core/base/task.h"

namespace tailscope {

struct Request {
    std::string url;
    std::chrono::seconds silence{30};  ///< The timeout for connecting, and between bytes.
    std::string token;                 ///< Goes to the address's own host and port, and no other.
    bool headersOnly = false;
    std::int64_t from = 0;  ///< The first byte wanted. A server may send the whole file instead.
    /// For a call to a service: the time for all of it. Such a call follows no redirect, and the
    /// body of a refusal is received too.
    std::optional<std::chrono::milliseconds> limit;
    std::string body;  ///< JSON to post.
};

/// One attempt at a request, following redirects. It uses libcurl's multi interface, whose waits
/// are short enough for a quick stop.
class Transfer {
public:
    explicit Transfer(const Request& request);
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    /// Returns true on success. `tick` is called at least ten times a second, and `receive` gets
    /// the body of a successful response in parts. Either may throw to end the transfer.
    bool run(const std::function<void()>& tick, std::function<void(std::string_view)> receive = {});

    [[nodiscard]] long status() const;

    /// A header of the last response; empty if it is missing.
    [[nodiscard]] std::string header(const char* name) const;
    [[nodiscard]] std::optional<std::int64_t> numericHeader(const char* name) const;

    /// A header of the first response that has it, including redirects.
    [[nodiscard]] std::string earliestHeader(const char* name) const;

    /// Whether the last response came from the request's own host and port.
    [[nodiscard]] bool stayedOnHost() const;

    /// After a failure: whether another attempt may succeed, and what went wrong.
    [[nodiscard]] bool isRetryable() const;
    [[nodiscard]] bool wasRefused() const { return result_ == CURLE_HTTP_RETURNED_ERROR; }
    [[nodiscard]] std::string cause() const;

private:
    static std::size_t write(char* bytes, std::size_t, std::size_t size, void* self);

    std::string url_;
    std::function<void(std::string_view)> receive_;
    std::exception_ptr thrown_;
    std::array<char, CURL_ERROR_SIZE> detail_{};
    CURLcode result_ = CURLE_FAILED_INIT;
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl_slist_free_all};
    // The easy handle comes first, since making one initialises the library.
    std::unique_ptr<CURL, void (*)(CURL*)> easy_{curl_easy_init(), curl_easy_cleanup};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_multi_init(), curl_multi_cleanup};
};

/// Parses all of `text` as a non-negative integer.
std::optional<std::int64_t> wholeNumber(std::string_view text);

/// Waits, and throws Stopped as soon as the task is stopped.
void pause(std::chrono::milliseconds time, const Task& task);

}  // namespace tailscope
