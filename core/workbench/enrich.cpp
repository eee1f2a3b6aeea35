#include <algorithm>
#include <format>

#include "core/base/wording.h"
#include "core/frequency/segments.h"
#include "core/frequency/volumes.h"
#include "core/frequency/word_frequencies.h"
#include "core/hub/catalog.h"
#include "core/workbench/datasets.h"

namespace tailscope {
namespace {

Dataset byCounts(const Dataset& source, const Task& task) {
    std::int64_t traffic = 0;
    std::int64_t distinct = 0;
    for (const Split split : allSplits) {
        for (const Utterance& utterance : groupByUtterance(source, source.rowsOf(split))) {
            traffic += utterance.count;
            ++distinct;
        }
    }
    Dataset result = source;
    cutByCount(result);
    result.traits.frequencies = "Cut by the rows' own counts.";
    if (10 * (traffic - distinct) < traffic) {
        const std::string caution =
            "Hardly any utterance repeats, so head and tail differ little but by chance.";
        task.warn(caution + " Use word frequencies, or add a count column.");
        result.traits.frequencies += " " + caution;
    }
    return result;
}

Dataset byVolumes(const Dataset& source, const EntityVolume& volumeOf, std::string_view origin,
                  const EnrichRequest& request) {
    if (request.resample && std::ranges::any_of(source.examples, inSegment(Segment::Original))) {
        throw InputError(std::format(
            "{} is already resampled, and doing so again would lose more of its utterances. "
            "Start from the data set that it was made from.",
            source.ref.toString()));
    }
    const Volumes volumes = volumesOf(source, volumeOf);
    Dataset result =
        request.resample ? resampleByVolume(source, volumes.ofRow, request.seed) : source;
    if (!request.resample) cutByVolume(result, volumes.ofRow);
    result.traits.frequencies = std::format(
        "{} of {}. {} {} had none known and took the median.", origin,
        volumes.fromWords ? "each utterance's content words, since the data has no slots"
                          : "the slot values",
        request.resample
            ? std::format("Traffic is simulated from them, with seed {}.", request.seed)
            : "Every row is kept, and cut by rank.",
        counted(static_cast<std::int64_t>(volumes.unknownRows), "source row"));
    return result;
}

Dataset enrich(const Dataset& source, const EnrichRequest& request, const Task& task) {
    if (request.source == FrequencySource::Counts) return byCounts(source, task);
    const auto words = WordFrequencies::fromWordfreq(
        loadWordFrequencyFile(Sources::fromEnvironment(), task.part(0, 0.8)));
    task.advance("Ranking the utterances", 0.8);
    return byVolumes(
        source, [&words](std::string_view entity) { return words.ofPhrase(entity); },
        "A proxy, not real traffic: the English word frequencies (wordfreq)", request);
}

}  // namespace

DatasetPtr enrichDataset(Workspace& workspace, const EnrichRequest& request, const Task& task) {
    checkDatasetName(request.name);
    const DatasetPtr source = workspace.dataset(request.dataset);
    const std::optional<DatasetRef> existing = workspace.findDataset(request.name);
    if (existing && request.name != source->ref.name) {
        throw InputError(std::format(
            "There is already a data set named '{}'. Choose a new name, or '{}' to make the next "
            "version of the source.",
            request.name, source->ref.name));
    }
    return workspace.addVersion(
        existing.value_or(DatasetRef{request.name}), enrich(*source, request, task.part(0, 0.8)),
        std::format("Head, body and tail of {}", source->ref.toString()), task.part(0.8, 1));
}

}  // namespace tailscope
