#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace tailscope::test {

struct HttpReply {
    int status = 200;
    std::string body;
    std::string location;  ///< For a redirect.
    /// Sends only so much of the body that its header announces, and then closes the connection.
    std::optional<std::size_t> cutAfter;
    bool staysOpen = false;  ///< Falls silent instead of closing, until the client leaves.
    std::map<std::string, std::string> headers;  ///< Besides Content-Length and Location.
};

struct HttpRequest {
    std::string method;
    std::string path;
    std::string text;  ///< As it came, with the headers.
    std::string body;

    /// Empty when there is none.
    [[nodiscard]] std::string header(const std::string& name) const;
};

/// Answers requests on a free loopback port, one at a time, until it is destroyed.
class HttpServer {
public:
    /// `answer` gets the path or the whole request, on the server's thread.
    explicit HttpServer(std::function<HttpReply(const std::string&)> answer);
    explicit HttpServer(std::function<HttpReply(const HttpRequest&)> answer);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    /// "http://127.0.0.1:PORT".
    [[nodiscard]] const std::string& url() const { return url_; }

    /// The paths asked for so far.
    [[nodiscard]] std::vector<std::string> requests() const;

private:
    void serve(int connection, const std::stop_token& stop);

    std::function<HttpReply(const HttpRequest&)> answer_;
    int listener_;
    std::string url_;
    mutable std::mutex mutex_;
    std::vector<std::string> requests_;
    std::jthread thread_;
};

}  // namespace tailscope::test
