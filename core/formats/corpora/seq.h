#pragma once

#include <optional>

#include "core/formats/collector.h"

namespace tailscope {

/// One split of Goo et al.'s layout: line n of each file belongs to row n.
struct SeqFiles {
    TextFile words;                  ///< seq.in
    std::optional<TextFile> tags;    ///< seq.out
    std::optional<TextFile> labels;  ///< label
};

/// Throws unless `other` has a line for each utterance, and only empty ones after them.
void checkLinesMatch(const TextFile& words, const TextFile& other);

void readSeqFiles(const SeqFiles& files, Collector& rows);

}  // namespace tailscope
