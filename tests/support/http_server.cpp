#include "tests/support/http_server.h"

#include <array>
#include <cstdlib>
#include <fmt/format.h>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/base/error.h"

namespace tailscope::test {
namespace {

bool waitForInput(int socket, const std::stop_token& stop) {
    pollfd wanted{.fd = socket, .events = POLLIN};
    while (!stop.stop_requested()) {
        if (::poll(&wanted, 1, 20) > 0) return true;
    }
    return false;
}

}  // namespace

std::string HttpRequest::header(const std::string& name) const {
    const std::string lead = "\r\n" + name + ": ";
    const std::size_t found = text.find(lead);
    if (found == std::string::npos) return {};
    const std::size_t begin = found + lead.size();
    return text.substr(begin, text.find('\r', begin) - begin);
}

HttpServer::HttpServer(std::function<HttpReply(const std::string&)> answer)
    : HttpServer([byPath = std::move(answer)](const HttpRequest& request) {
          return byPath(request.path);
      }) {}

HttpServer::HttpServer(std::function<HttpReply(const HttpRequest&)> answer)
    : answer_(std::move(answer)), listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    ::setenv("no_proxy", "127.0.0.1", 1);  // A developer's proxy could not reach this server.
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(listener_, generic, size) != 0 || ::listen(listener_, 8) != 0 ||
        ::getsockname(listener_, generic, &size) != 0) {
        ::close(listener_);
        throw Error("Cannot listen on the loopback interface.");
    }
    url_ = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (waitForInput(listener_, stop)) {
            const int connection = ::accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
            serve(connection, stop);
            ::close(connection);
        }
    });
}

HttpServer::~HttpServer() {
    thread_.request_stop();
    thread_.join();
    ::close(listener_);
}

std::vector<std::string> HttpServer::requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
}

void HttpServer::serve(int connection, const std::stop_token& stop) {
    std::string request;
    std::array<char, 4096> block{};
    const auto bodyOf = [&request] { return request.substr(request.find("\r\n\r\n") + 4); };
    const auto announced = [&request] {
        return std::stoul('0' + HttpRequest{.text = request}.header("Content-Length"));
    };
    while (request.find("\r\n\r\n") == std::string::npos || bodyOf().size() < announced()) {
        if (!waitForInput(connection, stop)) return;
        const auto received = ::recv(connection, block.data(), block.size(), 0);
        if (received <= 0) return;
        request.append(block.data(), received);
    }
    const std::size_t start = request.find(' ') + 1;
    const std::string path = request.substr(start, request.find(' ', start) - start);
    {
        const std::scoped_lock lock(mutex_);
        requests_.push_back(path);
    }
    const std::string method = request.substr(0, start - 1);
    HttpReply reply = answer_({method, path, request, bodyOf()});
    if (!reply.location.empty()) reply.headers["Location"] = reply.location;
    reply.headers["Content-Length"] = std::to_string(reply.body.size());
    std::string bytes = fmt::format("HTTP/1.1 {} Status\r\nConnection: close\r\n", reply.status);
    for (const auto& [name, value] : reply.headers) bytes += fmt::format("{}: {}\r\n", name, value);
    bytes += "\r\n";
    if (method != "HEAD") bytes += reply.body.substr(0, reply.cutAfter.value_or(reply.body.size()));
    ::send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (reply.staysOpen) waitForInput(connection, stop);
}

}  // namespace tailscope::test
