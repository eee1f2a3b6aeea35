#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/formats/formats.h"
#include "core/io/text_stream.h"

// Production logs. They are streamed and counted, so memory grows with the number of distinct
// utterances and not of lines. For that reason they are not in the format registry.

namespace tailscope {

/// As `--format` takes it.
inline constexpr std::string_view logFormat = "log";

struct LoggedUtterance {
    std::int64_t count = 0;
    std::string spelling;  ///< As first seen; empty where that is the normalised text.
    std::string intent;    ///< The intent that the logging system last predicted.
};

struct Log {
    std::unordered_map<std::string, LoggedUtterance> utterances;  ///< By normalised text.
    std::int64_t traffic = 0;                                     ///< The sum of the counts.

    /// The share of the commonest utterance: p_max, equation 1 of "Chasing the Tail".
    [[nodiscard]] double largestShare() const;
};

/// Only the encoding and the columns of `options` apply. Throws InputError naming the file, the
/// line and the fix, and warns of what it skips.
Log countLog(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
             const Task& task = {}, std::size_t blockBytes = TextStream::usualBlockBytes);

/// Whether the file is certainly a log: plain lines of text, or only texts and their counts.
bool isPlainlyLog(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace tailscope
