#pragma once

#include "core/learn/parser/decoder.h"
#include "core/learn/parser/parser.h"

namespace tailscope {

/// The likeliest programs of each source, best first. All the hypotheses of all the sources take
/// each step as one batch. Where the constraints leave none, it gives the empty program.
std::vector<std::vector<Parse>> beamSearch(const Decoder& decoder, const parsing::Grammar& grammar,
                                           const ParserInputs& inputs,
                                           const EncodedSources& sources,
                                           const SearchSettings& settings, const Task& task);

}  // namespace tailscope
