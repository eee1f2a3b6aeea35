#include "core/workbench/runs/encoders.h"

#include <cmath>
#include <fmt/format.h>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/base/byte_sizes.h"
#include "core/base/wording.h"
#include "core/data/language.h"
#include "core/hub/models.h"
#include "core/learn/inspect/language.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/spec/settings.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

/// With more distinct texts than this, no encoder is used unless one is named.
constexpr std::size_t maxTextsEmbedded = 50'000;

bool isDownloaded(const std::string& encoder) try {
    return isPretrained(encoder) && findModel(encoder).has_value();
} catch (const Error&) {
    return false;  // A partly typed name, or a folder that holds no model.
}

bool hasMoreTexts(const Dataset& dataset, std::size_t most) {
    std::unordered_set<std::string_view> texts;
    return std::ranges::any_of(dataset.examples, [&](const Example& row) {
        return texts.insert(row.text).second && texts.size() > most;
    });
}

/// The first that is downloaded of: the encoders of the data set's runs, newest first; the Balanced
/// or the Multilingual preset's, for up to `mostForPreset` texts; and `tiny`.
std::string cachedEncoderFor(Workspace& workspace, const Dataset& dataset,
                             std::size_t mostForPreset = maxTextsEmbedded) {
    if (hasMoreTexts(dataset, maxTextsEmbedded)) return tinyEncoder;
    const std::string preset =
        (looksEnglish(dataset) ? balancedPreset() : multilingualPreset()).choice.name;
    const std::vector<Run> runs = workspace.runs();
    std::set<std::string_view> groups;
    for (const Run& run : runs | std::views::reverse) {
        if (run.dataset.name != dataset.ref.name || !groups.insert(run.group).second) continue;
        const std::optional<RunSpec> spec = specOf(run);
        if (!spec || !isDownloaded(spec->encoder)) continue;
        // Tuning caches no embeddings, so the preset's are the quicker to get.
        return spec->tune == contrastiveTune && isDownloaded(preset) ? preset : spec->encoder;
    }
    return isDownloaded(preset) && !hasMoreTexts(dataset, mostForPreset) ? preset : tinyEncoder;
}

}  // namespace

std::string EncoderCost::describeDownload() const {
    if (!needsDownload) return isPretrained(encoder) ? "downloaded" : "no download";
    return downloadBytes ? describeBytes(*downloadBytes) + " to download" : "not downloaded yet";
}

EncoderCost costOf(const std::string& encoder) {
    if (!isPretrained(encoder) || isDownloaded(encoder)) return {encoder, false, 0};
    EncoderCost cost{encoder, true};
    for (const EncoderPreset& preset : encoderPresets()) {
        if (preset.choice.name == encoder) cost.downloadBytes = preset.downloadBytes;
    }
    return cost;
}

EncoderCost costOf(const RunSpec& spec, TimeEstimator& estimator, const Task& task) {
    EncoderCost cost = costOf(spec.encoder);
    std::error_code ignored;
    try {
        validate(spec);
        if (cost.downloadBytes || std::filesystem::is_directory(spec.encoder, ignored)) {
            cost.seconds = estimator.secondsOf(spec, task);
            cost.tune = resolveModel(spec, estimator.dataset()).tune;
        }
    } catch (const InputError& error) {
        cost.problem = error.what();
    }
    return cost;
}

std::string describeTune(const EncoderCost& cost) {
    if (cost.tune != "all") return cost.tune;
    return isPretrained(cost.encoder) ? "fine-tuned" : "";
}

std::string describeTimeEstimate(double seconds) {
    if (seconds < 4) return fmt::format("about {:.0f} s", std::ceil(seconds));
    if (seconds < 90) return fmt::format("about {:.0f} s", 5 * std::ceil(seconds / 5));
    if (seconds < 3600) return fmt::format("about {:.0f} min", seconds / 60);
    return "about " + duration(600 * std::round(seconds / 600));
}

std::string describeDownloads(const std::vector<RunSpec>& specs) {
    std::set<std::string> seen;
    std::vector<std::string> wanted;
    for (const RunSpec& spec : specs) {
        if (!seen.insert(spec.encoder).second) continue;
        const EncoderCost cost = costOf(spec.encoder);
        if (!cost.needsDownload) continue;
        wanted.push_back(
            shortNameOf(spec.encoder) +
            (cost.downloadBytes ? " (" + describeBytes(*cost.downloadBytes) + ')' : ""));
    }
    return wanted.empty() ? "" : fmt::format("It first downloads {}.", listed(wanted));
}

OutOfFoldPredictions predictOutOfFold(Workspace& workspace, const DatasetPtr& dataset,
                                      const std::string& encoder, const Task& task) {
    const bool isNamed = !encoder.empty();
    const std::string chosen = isNamed ? encoder : cachedEncoderFor(workspace, *dataset);
    try {
        return OutOfFoldPredictions(dataset, task, chosen);
    } catch (const InputError& error) {
        if (isNamed || !isPretrained(chosen)) throw;
        task.warn(fmt::format("{} The rows are ranked by n-grams alone.", error.what()));
        return OutOfFoldPredictions(dataset, task);
    }
}

std::string encoderAtHand(Workspace& workspace, const Dataset& dataset) {
    constexpr std::size_t embeddedInSeconds = 6000;
    return cachedEncoderFor(workspace, dataset, embeddedInSeconds);
}

std::string encoderForTraffic(Workspace& workspace, const std::optional<Run>& run,
                              const Dataset& log, const Dataset& labelled) {
    const std::optional<RunSpec> spec = run ? specOf(*run) : std::nullopt;
    if (spec && isPretrained(spec->encoder) && isDownloaded(spec->encoder)) return spec->encoder;
    return cachedEncoderFor(workspace, labelled.examples.empty() ? log : labelled);
}

}  // namespace tailscope
