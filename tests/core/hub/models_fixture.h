#pragma once

#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/hub/models.h"
#include "tests/support/http_server.h"
#include "tests/support/support.h"

namespace tailscope::test {

/// A hub on the loopback interface with one model, and an empty cache.
class LocalHub : public ::testing::Test {
protected:
    static constexpr const char* model = "acme/small";
    static constexpr const char* commit = "0123456789abcdef0123456789abcdef01234567";
    static constexpr const char* config = R"({"model_type": "bert"})";
    static constexpr const char* configHash =
        "46332c50668921e90868a1d44a2550bb60ffdb1d";  // By git.

    using Tampering = std::function<void(const HttpRequest&, HttpReply&)>;

    LocalHub() {
        for (const char* name :
             {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN",
              "HF_TOKEN_PATH", "HF_HUB_DOWNLOAD_TIMEOUT", "HF_HUB_DISABLE_IMPLICIT_TOKEN"}) {
            setVariable(name, "");
        }
        setVariable("HF_HOME", home.path().string());
        setVariable("HF_ENDPOINT", server.url() + "/");
    }

    ~LocalHub() override {
        for (const auto& [name, value] : before_) ::setenv(name.c_str(), value.c_str(), 1);
    }

    void setVariable(const char* name, const std::string& value) {
        before_.emplace(name, environmentVariable(name));
        ::setenv(name, value.c_str(), 1);
    }

    /// Lets a test change each reply before it is sent.
    void tamper(Tampering how) {
        const std::scoped_lock lock(mutex_);
        tampering_ = std::move(how);
    }

    static bool getsWeights(const HttpRequest& request) {
        return request.method == "GET" && request.path.ends_with("/model.safetensors");
    }

    /// The Range of each download of the weights; empty for a whole one.
    std::vector<std::string> ranges() {
        const std::scoped_lock lock(mutex_);
        return ranges_;
    }

    void expectWhole(const std::filesystem::path& folder) const {
        EXPECT_EQ(readFile(folder / "config.json"), config);
        EXPECT_TRUE(readFile(folder / "model.safetensors") == weights);
    }

    const TemporaryFolder home;
    const std::filesystem::path cached = home / "hub/models--acme--small";
    const std::string weights = [] {
        std::string numbers;
        for (int number = 0; numbers.size() < 50'000; ++number) numbers += std::to_string(number);
        return numbers.substr(0, 50'000);
    }();
    std::map<std::string, std::string> files{{"config.json", config},
                                             {"tokenizer.json", "{}"},
                                             {"vocab.txt", "[UNK]"},
                                             {"pytorch_model.bin", "pickle"},
                                             {"model.safetensors", weights}};

private:
    HttpReply answer(const HttpRequest& request) {
        const std::scoped_lock lock(mutex_);
        const std::string range = request.header("Range");
        if (getsWeights(request)) ranges_.push_back(range);
        HttpReply reply{.status = 404};
        const std::string branch = "/acme/small/resolve/main/";
        const std::string name =
            request.path.starts_with(branch) ? request.path.substr(branch.size()) : "";
        if (files.contains(name)) {
            const std::string& bytes = files.at(name);
            reply = {.status = range.empty() ? 200 : 206,
                     .body = bytes.substr(range.empty() ? 0 : std::stoul(range.substr(6)))};
            reply.headers["ETag"] =
                '"' + (name == "config.json" ? configHash : sha256(bytes)) + '"';
            reply.headers["X-Repo-Commit"] = commit;
        }
        if (tampering_) tampering_(request, reply);
        return reply;
    }

    std::mutex mutex_;
    Tampering tampering_;
    std::vector<std::string> ranges_;
    std::map<std::string, std::string> before_;

protected:
    // Last, so that its thread ends before the rest is destroyed.
    HttpServer server{[this](const HttpRequest& request) { return answer(request); }};
};

}  // namespace tailscope::test
