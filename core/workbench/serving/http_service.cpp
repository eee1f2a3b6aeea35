#include "core/workbench/serving/http_service.h"

#include <fmt/format.h>
#include <future>
#include <semaphore>

#define CPPHTTPLIB_LISTEN_BACKLOG 512
#include <httplib.h>

#include "core/base/cores.h"
#include "core/base/failure.h"
#include "core/io/json/json_text.h"

namespace tailscope {
namespace {

constexpr auto jsonType = "application/json";

void answerWithError(httplib::Response& response, int status, std::string_view message) {
    std::string body = R"({"error": )";
    appendJsonString(body, message);
    response.status = status;
    response.set_content(body + '}', jsonType);
}

}  // namespace

void HttpService::run(const Task& task) const {
    httplib::Server server;
    // An open connection holds a thread, but only so many predict at once as there are cores.
    server.new_task_queue = [] { return new httplib::ThreadPool(16, 256); };
    std::counting_semaphore<> cores(availableCores());
    server.set_payload_max_length(mostBytes).set_tcp_nodelay(true).set_keep_alive_max_count(10'000);
    // The default would let a second server share the port, and take half the requests.
    server.set_socket_options([](socket_t socket) {
        const int on = 1;
        ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    for (const char* path : {"/", "/health"})
        server.Get(path, [](const auto&, httplib::Response& response) {
            response.set_content(R"({"status": "ok"})", jsonType);
        });
    server.Get("/status", [this](const auto&, httplib::Response& response) {
        response.set_content(status, jsonType);
    });
    server.Post("/model/parse", [&](const httplib::Request& request, httplib::Response& response) {
        cores.acquire();
        try {
            response.set_content(parse(request.body), jsonType);
        } catch (const InputError& problem) {
            answerWithError(response, 400, problem.what());
        } catch (const std::exception& failure) {
            answerWithError(response, 500, describeFailure(failure));
        }
        cores.release();
    });
    server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
        if (!response.body.empty()) return;
        answerWithError(response, response.status,
                        response.status == 413
                            ? "The request is too large: the limit is 64 kB of application/json."
                            : R"(Send {"text": "hello"} by POST to /model/parse.)");
    });

    const int bound =
        port == 0 ? server.bind_to_any_port(host) : (server.bind_to_port(host, port) ? port : -1);
    if (bound < 0)
        throw InputError(fmt::format(
            "Cannot listen on port {} of {}. It may be in use; choose another with --port.", port,
            host));
    auto listening =
        std::async(std::launch::async, [&server] { return server.listen_after_bind(); });
    server.wait_until_ready();
    const std::stop_callback onStop(task.stop, [&server] { server.stop(); });
    onListening(fmt::format("http://{}:{}",
                            host.find(':') == std::string::npos ? host : '[' + host + ']', bound));
    if (!listening.get() && !task.stop.stop_requested())
        throw Error("The server could not accept connections any more.");
}

}  // namespace tailscope
