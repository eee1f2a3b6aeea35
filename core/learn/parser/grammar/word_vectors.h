#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/base/task.h"

namespace tailscope::parsing {

struct WordVectors {
    std::size_t width = 0;
    std::vector<std::string> words;  ///< Folded, each once.
    std::vector<float> values;       ///< A row for each.
};

/// GloVe's or word2vec's text format, plain or compressed. Such files list the commonest words
/// first, so this keeps the first `common`, and of the rest those that are `wanted`. Throws
/// InputError, naming the line.
WordVectors readWordVectors(const std::filesystem::path& path, std::size_t common,
                            const std::function<bool(const std::string&)>& wanted,
                            const Task& task = {});

}  // namespace tailscope::parsing
