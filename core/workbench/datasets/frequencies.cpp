#include "core/workbench/datasets/frequencies.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <unordered_map>

#include "core/analysis/frequency/volumes.h"
#include "core/analysis/frequency/word_frequencies.h"
#include "core/base/wording.h"
#include "core/formats/logs/log.h"
#include "core/formats/tabular/volume_table.h"
#include "core/hub/catalog.h"
#include "core/learn/inspect/language.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {
namespace {

RowFrequencies fromCounts(const Dataset& dataset) {
    RowFrequencies all(dataset.examples.size());
    for (const Utterance& utterance : utterancesOf(dataset)) {
        for (const std::size_t row : utterance.rows) {
            all[row] = static_cast<double>(utterance.count);
        }
    }
    return all;
}

RowFrequencies fromLog(const Dataset& dataset, const Log& log) {
    RowFrequencies all(dataset.examples.size());
    for (std::size_t row = 0; row < all.size(); ++row) {
        const auto found = log.utterances.find(normalise(dataset.examples[row].text));
        if (found != log.utterances.end()) all[row] = static_cast<double>(found->second.count);
    }
    return all;
}

RowFrequencies fromPerplexity(const Dataset& dataset, const std::string& model, const Task& task) {
    if (trimmed(model).empty() || firstInvalidUtf8(model)) {
        throw InputError(fmt::format("Name a GPT-2 model, such as {}.", languageModels[0]));
    }
    // One spelling stands for an utterance, so that all of its rows get the same volume.
    std::unordered_map<std::string, std::size_t> places;
    std::vector<std::string> texts;
    std::vector<std::size_t> placeOfRow;
    placeOfRow.reserve(dataset.examples.size());
    for (const Example& row : dataset.examples) {
        const auto [place, isNew] = places.try_emplace(normalise(row.text), texts.size());
        if (isNew) texts.emplace_back(trimmed(row.text));
        placeOfRow.push_back(place->second);
    }
    const std::vector<Likelihood> likelihoods = likelihoodsOf(model, texts, task);
    RowFrequencies all(dataset.examples.size());
    for (std::size_t row = 0; row < all.size(); ++row) {
        const auto [logProbability, pieces] = likelihoods[placeOfRow[row]];
        if (pieces > 0) all[row] = std::exp(logProbability / static_cast<double>(pieces));
    }
    return all;
}

}  // namespace

EnrichRequest parseFrequencySource(std::string_view text) {
    const std::string_view kind = text.substr(0, text.find(':'));
    const std::string rest(text.substr(std::min(kind.size() + 1, text.size())));
    if (text == "counts") return {.source = FrequencySource::Counts};
    if (text == "words") return {.source = FrequencySource::Words};
    if (!rest.empty()) {
        if (kind == "log") return {.source = FrequencySource::Log, .file = rest};
        if (kind == "volumes") return {.source = FrequencySource::Volumes, .file = rest};
        if (kind == "perplexity") return {.source = FrequencySource::Perplexity, .model = rest};
    }
    throw InputError(unknownChoice(
        "source", text, {"counts", "words", "log:FILE", "volumes:FILE", "perplexity:MODEL"}));
}

std::string titleOfSource(const EnrichRequest& request) {
    switch (request.source) {
        case FrequencySource::Counts: return "counts";
        case FrequencySource::Words: return "word frequency";
        case FrequencySource::Log: return "log " + request.file.filename().string();
        case FrequencySource::Volumes: return "volumes " + request.file.filename().string();
        case FrequencySource::Perplexity: break;
    }
    return "perplexity under " + shortNameOf(request.model);
}

std::string unitOfSource(const EnrichRequest& request) {
    switch (request.source) {
        case FrequencySource::Counts: return "Count";
        case FrequencySource::Words: return "Word frequency";
        case FrequencySource::Log: return "Times in " + request.file.filename().string();
        case FrequencySource::Volumes: return "Volume in " + request.file.filename().string();
        case FrequencySource::Perplexity: break;
    }
    return "1 / " + titleOfSource(request);
}

RowFrequencies frequenciesOf(const Dataset& dataset, const EnrichRequest& request,
                             const Task& task) {
    switch (request.source) {
        case FrequencySource::Counts: return fromCounts(dataset);
        case FrequencySource::Log:
            return fromLog(dataset, countLog({request.file}, request.options, task));
        case FrequencySource::Perplexity: return fromPerplexity(dataset, request.model, task);
        case FrequencySource::Volumes: {
            const VolumeTable table = readVolumeTable(request.file, request.options.encoding, task);
            return knownVolumesOf(dataset,
                                  [&table](std::string_view entity) { return table.find(entity); });
        }
        case FrequencySource::Words: break;
    }
    const auto words =
        WordFrequencies::fromWordfreq(loadWordFrequencyFile(Sources::fromEnvironment(), task));
    return knownVolumesOf(dataset,
                          [&words](std::string_view entity) { return words.ofPhrase(entity); });
}

Agreement compareSources(const Dataset& dataset, const EnrichRequest& first,
                         const EnrichRequest& second, const Task& task) {
    // A language model goes last, so that a bad file is refused before the long wait.
    const bool isSwapped = first.source == FrequencySource::Perplexity;
    const double share = isSwapped || second.source == FrequencySource::Perplexity ? 0.05 : 0.5;
    RowFrequencies a = frequenciesOf(dataset, isSwapped ? second : first, task.part(0, share));
    RowFrequencies b = frequenciesOf(dataset, isSwapped ? first : second, task.part(share, 1));
    if (isSwapped) a.swap(b);
    return agreementOf(dataset, a, b);
}

}  // namespace tailscope
