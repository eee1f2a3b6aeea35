#pragma once

#include <functional>
#include <string>

#include "core/hub/endpoint.h"
#include "core/workbench/models/own_model.h"

// What the models behind a server share.

namespace tailscope {

/// The server's address with `path` added, and its key. Throws InputError if the key's variable is
/// not set.
Endpoint endpointOf(const ModelDescription& model, const std::string& path);

struct RemoteRequests {
    /// Stands for all that decides an answer, apart from the request. Empty if that cannot be
    /// known, and then answers are cached only until all of them have come.
    std::string version;
    std::size_t count = 0;
    /// These two take a text's position, and are called from several threads.
    std::function<std::string(std::size_t)> bodyOf;
    std::function<Reading(std::size_t, const std::string& body, const Task&)> send;
};

/// Sends, in parallel, each distinct request whose answer is not cached. The cache holds no text.
std::vector<Reading> askServer(const ModelDescription& model, const ModelContext& context,
                               const RemoteRequests& requests, const Task& task);

}  // namespace tailscope
