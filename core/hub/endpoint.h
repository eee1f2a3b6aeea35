#pragma once

#include <string>

#include "core/base/task.h"

namespace tailscope {

/// The server refused the key, or the lack of one.
class Unauthorised : public Error {
public:
    using Error::Error;
};

/// A JSON service that the user has named.
struct Endpoint {
    struct Reply {
        std::string body;
        double seconds = 0;  ///< Of the attempt that succeeded.
    };

    std::string url;
    std::string key;              ///< It is sent as a bearer token, and appears in no message.
    bool keyGoesInQuery = false;  ///< As `token`, which is where Rasa wants its own.
    double timeout = 60;
    int retries = 5;

    /// Posts the body, or with none, gets. It retries after 429 and 5xx, and once after a timeout
    /// or a lost connection. Throws Error with the server's own words.
    [[nodiscard]] Reply ask(const std::string& body, const Task& task) const;
    /// A server's text as a message may quote it: on one line, cut short, and without the key.
    [[nodiscard]] std::string quote(std::string text) const;
};

}  // namespace tailscope
