#include "core/hub/download.h"

#include <array>
#include <condition_variable>
#include <format>
#include <memory>
#include <mutex>
#include <utility>

#include <curl/curl.h>

#include "core/base/files.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

/// One attempt. It uses libcurl's multi interface, whose waits are short enough for a quick stop.
class Transfer {
public:
    Transfer(const std::string& url, std::int64_t mostBytes, const DownloadPolicy& policy)
        : mostBytes_(mostBytes) {
        if (!multi_ || !easy_) throw Error("libcurl could not start.");
        set(CURLOPT_URL, url.c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_MAXREDIRS, 10L);
        set(CURLOPT_FAILONERROR, 1L);
        set(CURLOPT_USERAGENT, "Tailscope");
        set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(policy.silence.count()));
        set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(policy.silence.count()));
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L);  // Or a stop would wait for a name lookup that hangs.
        set(CURLOPT_ERRORBUFFER, detail_.data());
        set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
        set(CURLOPT_WRITEDATA, this);
        if (const std::string file = environmentVariable("SSL_CERT_FILE"); !file.empty()) {
            set(CURLOPT_CAINFO, file.c_str());
        }
        curl_multi_add_handle(multi_.get(), easy_.get());
    }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer() { curl_multi_remove_handle(multi_.get(), easy_.get()); }

    /// Whether the whole body came.
    bool run(const Task& task, const std::string& stage) {
        for (int running = 1; running > 0;) {
            task.advance(stage,
                         static_cast<double>(body_.size()) / static_cast<double>(mostBytes_));
            if (curl_multi_perform(multi_.get(), &running) != CURLM_OK) return false;
            if (running > 0) curl_multi_poll(multi_.get(), nullptr, 0, 100, nullptr);
        }
        int queued = 0;
        if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &queued)) {
            result_ = done->data.result;
        }
        curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &status_);
        return result_ == CURLE_OK;
    }

    std::string takeBody() { return std::move(body_); }

    [[nodiscard]] bool mayPass() const {
        switch (result_) {
            case CURLE_HTTP_RETURNED_ERROR:
                return status_ >= 500 || status_ == 408 || status_ == 429;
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

    [[nodiscard]] std::string cause() const {
        std::string detail = detail_[0] != 0 ? detail_.data() : curl_easy_strerror(result_);
        switch (result_) {
            case CURLE_HTTP_RETURNED_ERROR: return std::format("the server answered {}", status_);
            case CURLE_PARTIAL_FILE: return "the connection closed before the end of the file";
            case CURLE_OPERATION_TIMEDOUT: return "the server did not answer in time";
            case CURLE_WRITE_ERROR:
                return std::format("it is longer than the {} expected",
                                   counted(mostBytes_, "byte"));
            case CURLE_COULDNT_CONNECT:
            case CURLE_COULDNT_RESOLVE_HOST:
            case CURLE_COULDNT_RESOLVE_PROXY:
                return std::format("the server cannot be reached ({})", detail);
            case CURLE_PEER_FAILED_VERIFICATION:
            case CURLE_SSL_CACERT_BADFILE:
                return std::format("{}; SSL_CERT_FILE names the certificates to trust", detail);
            default: return detail;
        }
    }

private:
    template <typename Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(easy_.get(), option, value);
    }

    static std::size_t receive(char* bytes, std::size_t, std::size_t size, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        if (std::cmp_greater(transfer.body_.size() + size, transfer.mostBytes_)) return 0;
        transfer.body_.append(bytes, size);
        return size;
    }

    std::int64_t mostBytes_;
    std::string body_;
    std::array<char, CURL_ERROR_SIZE> detail_{};
    CURLcode result_ = CURLE_FAILED_INIT;
    long status_ = 0;
    // The easy handle comes first, since making one initialises the library.
    std::unique_ptr<CURL, void (*)(CURL*)> easy_{curl_easy_init(), curl_easy_cleanup};
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_multi_init(), curl_multi_cleanup};
};

void pause(std::chrono::milliseconds time, const Task& task) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, task.stop, time, [] { return false; });
}

}  // namespace

std::string download(const std::string& url, std::int64_t mostBytes, const Task& task,
                     const DownloadPolicy& policy) {
    const std::string stage = "Downloading " + url.substr(url.rfind('/') + 1);
    for (int attempt = 1;; ++attempt) {
        Transfer transfer(url, mostBytes, policy);
        if (transfer.run(task, stage)) return transfer.takeBody();
        if (attempt >= policy.attempts || !transfer.mayPass()) {
            throw DownloadError(std::format("Cannot download {}: {}.", url, transfer.cause()));
        }
        pause(policy.firstPause * (1 << (attempt - 1)), task);
    }
}

}  // namespace tailscope
