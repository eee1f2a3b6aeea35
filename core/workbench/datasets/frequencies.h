#pragma once

#include <string>
#include <string_view>

#include "core/analysis/frequency/agreement.h"
#include "core/workbench/datasets.h"

// The frequency of each row under each source, before any segment is cut.

namespace tailscope {

/// The suggested models for perplexity, the smaller first.
inline constexpr std::array languageModels{"distilbert/distilgpt2", "openai-community/gpt2"};

/// Reads counts, words, log:FILE, volumes:FILE or perplexity:MODEL. Throws InputError.
EnrichRequest parseFrequencySource(std::string_view text);

/// "counts", "log requests.csv", "perplexity under gpt2".
std::string titleOfSource(const EnrichRequest& request);

/// An axis label for the source's numbers: "Times in requests.csv".
std::string unitOfSource(const EnrichRequest& request);

/// Reads only the request's source, file, options and model. A log gives no value for utterances
/// that it never saw. Perplexity gives 1 / perplexity.
RowFrequencies frequenciesOf(const Dataset& dataset, const EnrichRequest& request,
                             const Task& task = {});

Agreement compareSources(const Dataset& dataset, const EnrichRequest& first,
                         const EnrichRequest& second, const Task& task = {});

}  // namespace tailscope
