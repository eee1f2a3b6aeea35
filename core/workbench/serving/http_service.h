#pragma once

#include <functional>
#include <string>

#include "core/base/task.h"

namespace tailscope {

/// A server with Rasa's paths: POST /model/parse and GET /status; and GET /health.
struct HttpService {
    static constexpr std::size_t mostBytes = 65'536;

    std::string host = "127.0.0.1";
    int port = 5005;  ///< 0 for any that is free.
    std::string status;
    /// Takes and gives JSON, on several threads. An InputError answers 400.
    std::function<std::string(const std::string&)> parse;
    std::function<void(const std::string& url)> onListening;

    /// Returns when the task is stopped, after the requests in progress. Throws InputError if it
    /// cannot listen.
    void run(const Task& task) const;
};

}  // namespace tailscope
