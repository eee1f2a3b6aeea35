#pragma once

#include <string>
#include <string_view>

#include "core/analysis/frequency/agreement.h"
#include "core/workbench/datasets.h"

// What each source of frequency says of a data set, before any segment is cut.

namespace tailscope {

/// The smaller first.
inline constexpr std::array languageModels{"distilbert/distilgpt2", "openai-community/gpt2"};

/// Reads counts, words, log:FILE, volumes:FILE or perplexity:MODEL. Throws InputError.
EnrichRequest parseFrequencySource(std::string_view text);

/// "counts", "log requests.csv", "perplexity under gpt2".
std::string titleOfSource(const EnrichRequest& request);

/// What its numbers are, for an axis: "Times in requests.csv".
std::string unitOfSource(const EnrichRequest& request);

/// Of the request, only the source with its file, options or model counts. A log does not know the
/// utterances that it never saw. Perplexity gives 1 over each text's perplexity.
RowFrequencies frequenciesOf(const Dataset& dataset, const EnrichRequest& request,
                             const Task& task = {});

Agreement compareSources(const Dataset& dataset, const EnrichRequest& first,
                         const EnrichRequest& second, const Task& task = {});

}  // namespace tailscope
