#include "core/hub/transfer.h"

#include <charconv>
#include <condition_variable>
#include <fmt/format.h>
#include <mutex>
#include <utility>

#include "core/base/files.h"

namespace tailscope {
namespace {

/// "https://host:port".
std::string_view originOf(std::string_view url) {
    return url.substr(0, url.find('/', url.find("//") + 2));
}

std::string headerOf(CURL* easy, const char* name, int answer) {
    curl_header* found = nullptr;
    return curl_easy_header(easy, name, 0, CURLH_HEADER, answer, &found) == CURLHE_OK ? found->value
                                                                                      : "";
}

}  // namespace

Transfer::Transfer(const Request& request) : url_(request.url) {
    if (!multi_ || !easy_) throw Error("libcurl could not start.");
    const auto set = [this](CURLoption option, auto value) {
        curl_easy_setopt(easy_.get(), option, value);
    };
    set(CURLOPT_URL, url_.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, 10L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_USERAGENT, "Tailscope");
    set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(request.silence.count()));
    set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.silence.count()));
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_QUICK_EXIT, 1L);  // Otherwise a stop would block on a hanging name lookup.
    set(CURLOPT_ERRORBUFFER, detail_.data());
    set(CURLOPT_WRITEFUNCTION, &Transfer::write);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_NOBODY, request.headersOnly ? 1L : 0L);
    if (request.limit) {
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.limit->count()));
        set(CURLOPT_FOLLOWLOCATION, 0L);
        set(CURLOPT_FAILONERROR, 0L);
        // A proxy would carry a request for this machine somewhere else.
        const std::string host = std::string(originOf(url_).substr(url_.find("//") + 2)) + ':';
        for (const char* own : {"localhost:", "127.0.0.1:", "[::1]:"}) {
            if (host.starts_with(own)) set(CURLOPT_PROXY, "");
        }
    }
    if (!request.body.empty()) {
        headers_.reset(curl_slist_append(
            curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:"));
        set(CURLOPT_HTTPHEADER, headers_.get());
        set(CURLOPT_COPYPOSTFIELDS, request.body.c_str());
    }
    if (request.from > 0) set(CURLOPT_RANGE, fmt::format("{}-", request.from).c_str());
    if (!request.token.empty()) {
        // libcurl does not send credentials after a redirect to another host, port or scheme.
        set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        set(CURLOPT_XOAUTH2_BEARER, request.token.c_str());
    }
    if (const std::string file = environmentVariable("SSL_CERT_FILE"); !file.empty()) {
        set(CURLOPT_CAINFO, file.c_str());
    }
    curl_multi_add_handle(multi_.get(), easy_.get());
}

Transfer::~Transfer() {
    curl_multi_remove_handle(multi_.get(), easy_.get());
}

bool Transfer::run(const std::function<void()>& tick,
                   std::function<void(std::string_view)> receive) {
    receive_ = std::move(receive);
    for (int running = 1; running > 0;) {
        tick();
        if (curl_multi_perform(multi_.get(), &running) != CURLM_OK) return false;
        if (thrown_) std::rethrow_exception(thrown_);
        if (running > 0) curl_multi_poll(multi_.get(), nullptr, 0, 100, nullptr);
    }
    int queued = 0;
    if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &queued)) {
        result_ = done->data.result;
    }
    return result_ == CURLE_OK;
}

long Transfer::status() const {
    long status = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status);
    return status;
}

std::string Transfer::header(const char* name) const {
    return headerOf(easy_.get(), name, -1);
}

std::optional<std::int64_t> Transfer::numericHeader(const char* name) const {
    return wholeNumber(header(name));
}

std::string Transfer::earliestHeader(const char* name) const {
    long redirects = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_REDIRECT_COUNT, &redirects);
    for (int answer = 0; answer < redirects; ++answer) {
        if (std::string value = headerOf(easy_.get(), name, answer); !value.empty()) return value;
    }
    return header(name);
}

bool Transfer::stayedOnHost() const {
    const char* last = nullptr;
    curl_easy_getinfo(easy_.get(), CURLINFO_EFFECTIVE_URL, &last);
    return last == nullptr || originOf(last) == originOf(url_);
}

bool Transfer::isRetryable() const {
    switch (result_) {
        case CURLE_HTTP_RETURNED_ERROR:
            return status() >= 500 || status() == 408 || status() == 429;
        case CURLE_COULDNT_CONNECT:
        case CURLE_GOT_NOTHING:
        case CURLE_HTTP2:
        case CURLE_HTTP2_STREAM:
        case CURLE_OPERATION_TIMEDOUT:
        case CURLE_PARTIAL_FILE:
        case CURLE_RECV_ERROR:
        case CURLE_SEND_ERROR:
        case CURLE_SSL_CONNECT_ERROR: return true;
        default: return false;
    }
}

std::string Transfer::cause() const {
    std::string detail = detail_[0] != 0 ? detail_.data() : curl_easy_strerror(result_);
    switch (result_) {
        case CURLE_HTTP_RETURNED_ERROR: return fmt::format("the server answered {}", status());
        case CURLE_PARTIAL_FILE: return "the connection closed before the end of the file";
        case CURLE_OPERATION_TIMEDOUT: return "the server did not answer in time";
        case CURLE_COULDNT_CONNECT:
        case CURLE_COULDNT_RESOLVE_HOST:
        case CURLE_COULDNT_RESOLVE_PROXY:
            return fmt::format("the server cannot be reached ({})", detail);
        case CURLE_PEER_FAILED_VERIFICATION:
        case CURLE_SSL_CACERT_BADFILE:
            return fmt::format("{}; SSL_CERT_FILE names the certificates to trust", detail);
        default: return detail;
    }
}

std::size_t Transfer::write(char* bytes, std::size_t, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    try {
        if (transfer.receive_) transfer.receive_({bytes, size});
        return size;
    } catch (...) {  // An exception must not pass through libcurl, which is C.
        transfer.thrown_ = std::current_exception();
        return CURL_WRITEFUNC_ERROR;
    }
}

std::optional<std::int64_t> wholeNumber(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || number < 0) return std::nullopt;
    return number;
}

void pause(std::chrono::milliseconds time, const Task& task) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, task.stop, time, [] { return false; });
    task.throwIfStopped();
}

}  // namespace tailscope
