#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/frequency/segments.h"
#include "core/analysis/frequency/volumes.h"
#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/formats/logs/log.h"
#include "core/hub/catalog.h"
#include "core/workbench/datasets.h"
#include "core/workbench/datasets/frequencies.h"
#include "core/workbench/runs/run_copies.h"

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
            "Hardly any utterance repeats, so head and tail differ mostly by chance.";
        task.warn(caution + " Use word frequencies, or add a count column.");
        result.traits.frequencies += " " + caution;
    }
    return result;
}

std::string originOf(const Volumes& volumes, const EnrichRequest& request) {
    if (request.source == FrequencySource::Perplexity) {
        return fmt::format(
            "A proxy, not real traffic: the inverse of each utterance's perplexity under {}",
            request.model);
    }
    return fmt::format("{} of {}",
                       request.source == FrequencySource::Words
                           ? "A proxy, not real traffic: the English word frequencies (wordfreq)"
                           : fmt::format("The volumes, in {},", request.file.filename().string()),
                       volumes.fromWords
                           ? "each utterance's content words, since the data has no slots"
                           : "the slot values");
}

Enrichment byVolumes(const Dataset& source, const EnrichRequest& request, const Task& task) {
    const bool resample = request.resample.value_or(isResampledByDefault(source));
    if (resample && std::ranges::any_of(source.examples, inSegment(Segment::Original))) {
        throw InputError(fmt::format(
            "{} is already resampled, and doing so again would lose more of its utterances. "
            "Start from the data set that it was made from.",
            source.ref.toString()));
    }
    const Volumes volumes = fillVolumes(source, frequenciesOf(source, request, task.part(0, 0.9)));
    task.advance("Ranking the utterances", 0.9);
    Dataset result =
        resample ? resampleByVolume(source, volumes.ofRow, request.seed, task) : source;
    if (!resample) cutByVolume(result, volumes.ofRow);
    result.traits.frequencies = fmt::format(
        "{}. {}", originOf(volumes, request),
        resample ? fmt::format("Traffic is simulated from them, with seed {}.", request.seed)
                 : "Every row is kept, and cut by rank.");
    if (request.source != FrequencySource::Perplexity || volumes.unknownRows > 0) {
        result.traits.frequencies +=
            fmt::format(" {} had none known and took the median.",
                        counted(static_cast<std::int64_t>(volumes.unknownRows), "source row"));
    }
    return {.source = source.ref,
            .dataset = std::move(result),
            .knownRows = 1 - static_cast<double>(volumes.unknownRows) /
                                 static_cast<double>(volumes.ofRow.size())};
}

Enrichment byLog(const Dataset& source, const EnrichRequest& request, const Task& task) {
    const Log log = countLog({request.file}, request.options, task.part(0, 0.95));
    task.advance("Matching the rows", 0.95);
    Enrichment result{source.ref, source};
    const LogMatch& match = result.log.emplace(cutByLog(result.dataset, log));
    result.dataset.traits.frequencies =
        fmt::format("Counted in the log {}. {}", request.file.filename().string(), describe(match));
    if (match.isLow()) {
        task.warn(
            fmt::format("Only {} of the rows are in the log, so the tail is mostly rows that it "
                        "never saw. Hand-written phrases seldom occur in traffic. "
                        "Import the log as a data set, label a sample of its head, body and tail, "
                        "and use that as the test set.",
                        percent(match.shareOfRows())));
    }
    return result;
}

}  // namespace

Enrichment enrich(const Dataset& source, const EnrichRequest& request, const Task& task) {
    if (request.source == FrequencySource::Counts) return {source.ref, byCounts(source, task)};
    if (isLog(source)) {
        throw InputError(
            fmt::format("{} is a log, and has its own counts. Choose a data set with labels.",
                        source.ref.name));
    }
    if (request.source == FrequencySource::Log) return byLog(source, request, task);
    return byVolumes(source, request, task);
}

DatasetRef parentFor(Workspace& workspace, const std::string& name, const DatasetRef& source,
                     const Task& task) {
    checkDatasetName(name);
    const std::optional<DatasetRef> existing = workspace.findDataset(name);
    if (existing && name != source.name) {
        throw InputError(fmt::format(
            "There is already a data set named '{}'. Choose a new name, or '{}' to make the next "
            "version of the source.",
            name, source.name));
    }
    if (existing && *existing != source) {
        task.warn(fmt::format("This is made from {}, so it lacks what has changed up to {}.",
                              source.toString(), existing->toString()));
    }
    return existing.value_or(DatasetRef{name});
}

DatasetPtr storeEnrichment(Workspace& workspace, const std::string& name, Enrichment enrichment,
                           const Task& task) {
    DatasetPtr stored = workspace.addVersion(
        parentFor(workspace, name, enrichment.source, task), std::move(enrichment.dataset),
        fmt::format("Head, body and tail of {}", enrichment.source.toString()), task);
    keepRuns(workspace, *workspace.dataset(enrichment.source), stored, task);
    return stored;
}

DatasetPtr enrichDataset(Workspace& workspace, const EnrichRequest& request, const Task& task) {
    Enrichment enrichment = enrich(*workspace.dataset(request.dataset), request, task.part(0, 0.8));
    return storeEnrichment(workspace, request.name, std::move(enrichment), task.part(0.8, 1));
}

std::int64_t writeEntities(const Dataset& dataset, const std::filesystem::path& file) {
    const std::vector<std::string> entities = listEntities(dataset);
    writeFile(file, joined(entities, "\n") + '\n');
    return std::ssize(entities);
}

}  // namespace tailscope
