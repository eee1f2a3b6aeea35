#pragma once

#include "core/learn/parser/decoder.h"
#include "core/learn/parser/parser.h"

namespace tailscope {

/// The likeliest programs of each source, best first. Each step of all sources' hypotheses is one
/// batch. If the constraints leave no program, the result is the empty one.
std::vector<std::vector<Parse>> beamSearch(const Decoder& decoder, const parsing::Grammar& grammar,
                                           const ParserInputs& inputs,
                                           const EncodedSources& sources,
                                           const SearchSettings& settings, const Task& task);

}  // namespace tailscope
