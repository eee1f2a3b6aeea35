#include "core/learn/inspect/inspection.h"

#include <algorithm>

#include "core/analysis/metrics/tally.h"
#include "core/base/ranges.h"
#include "core/learn/inspect/probe.h"
#include "core/learn/nlu/eval_set.h"
#include "core/learn/nlu/methods/masks.h"

namespace tailscope {
namespace {

constexpr std::size_t mostForMasks = 2000;
constexpr std::size_t mostProbed = 6000;
constexpr int maskDraws = 5;
constexpr std::uint64_t randomTrials = 10;

/// The utterances that are in a segment, or under a column of `domains` all but the `Original`
/// ones; a random `most` of them if there are more.
std::vector<Utterance> utterancesAmong(const Dataset& dataset, Rows rows,
                                       const std::string& domains, std::size_t most) {
    std::erase_if(rows, [&](std::size_t row) {
        const Segment segment = dataset.examples[row].segment;
        return (segment == Segment::None && domains.empty()) || segment == Segment::Original;
    });
    std::vector<Utterance> all = groupByUtterance(dataset, rows);
    Random(1).shuffle(all);
    all.resize(std::min(all.size(), most));
    return all;
}

/// Encodes the utterances in batches, and calls `use` with each batch's encoding.
void encodeAll(Model& model, const Dataset& dataset, const std::vector<Utterance>& utterances,
               const Task& task, const std::function<void(const Encoding&)>& use) {
    constexpr std::size_t batchSize = 128;
    const Rows rows = transformed(utterances, [](const Utterance& each) { return each.rows[0]; });
    const std::vector<Input> read = model.read(dataset, rows, {task.stop});
    for (std::size_t first = 0; first < read.size(); first += batchSize) {
        task.throwIfStopped();
        Inputs inputs;
        for (std::size_t at = first; at < std::min(first + batchSize, read.size()); ++at)
            inputs.push_back(&read[at]);
        use(model.method().encode(inputs, Packing(inputs)));
    }
}

Tensor embed(Model& model, const Dataset& dataset, const std::vector<Utterance>& utterances,
             const Task& task) {
    std::vector<Tensor> parts;
    encodeAll(model, dataset, utterances, task,
              [&parts](const Encoding& each) { parts.push_back(each.sentences); });
    return at::cat(parts);
}

std::optional<Probe> probe(Model& model, const Dataset& dataset, const Rows& rows,
                           const std::string& column, const Task& task) {
    const std::vector<Utterance> utterances = utterancesAmong(dataset, rows, column, mostProbed);
    if (utterances.empty()) return std::nullopt;
    const Domains domains(dataset, rows, column);
    std::vector<int> segments;
    std::vector<std::int64_t> counts;
    for (const Utterance& utterance : utterances) {
        segments.push_back(domains.numberOf(dataset.examples[utterance.rows[0]]));
        counts.push_back(utterance.count);
    }
    return probeSegments(embed(model, dataset, utterances, task), segments, counts);
}

void tryRandomMasks(Model& model, const Dataset& dataset, const Rows& test, const Task& task,
                    MaskAnalysis& analysis) {
    const EvalSet evalSet(model, dataset, test, task);
    const DatasetPtr borrowed(DatasetPtr(), &dataset);
    std::map<Segment, std::vector<double>> semantic;
    std::map<Segment, std::vector<double>> slotF1;
    for (std::uint64_t trial = 0; trial < randomTrials; ++trial) {
        model.method().masks()->shuffle(trial);
        const EvaluationPtr evaluation =
            evaluate(borrowed, evalSet.predict(task), thresholdFor(dataset));
        for (const Segment segment :
             {Segment::None, Segment::Head, Segment::Body, Segment::Tail, Segment::Original}) {
            const Scores scores = quickScore({evaluation}, inSegment(segment));
            if (scores.semanticAccuracy)
                semantic[segment].push_back(scores.semanticAccuracy->value);
            if (scores.slotF1) slotF1[segment].push_back(scores.slotF1->value);
        }
    }
    model.method().masks()->shuffle(std::nullopt);
    for (const auto& [segment, values] : semantic)
        analysis.randomSemanticAccuracy[segment] = Spread::of(values);
    for (const auto& [segment, values] : slotF1)
        analysis.randomSlotF1[segment] = Spread::of(values);
}

MaskAnalysis describeMasks(Model& model, const Dataset& dataset,
                           const std::vector<Utterance>& shown, const Task& task) {
    const Masks& masks = *model.method().masks();
    const Tensor on = masks.intentLogits().sigmoid();
    const Tensor drift = masks.intentLogits() - masks.initialIntentLogits();
    Random random(1);
    std::vector<double> distances;
    std::vector<double> offShares;
    for (int draw = 0; draw < maskDraws; ++draw) {
        const Tensor sampled = (uniformLike(on, random) < on).to(at::kFloat);
        distances.push_back(meanCosineDistance(sampled));
        offShares.push_back(1 - sampled.mean().item<double>());
    }
    MaskAnalysis analysis{.segments = model.labels().domains,
                          .intents = gridOf(on),
                          .drift = gridOf(drift),
                          .meanDrift = drift.abs().mean().item<double>(),
                          .m1 = meanCosineDistance(masks.intentLogits()),
                          .m2 = Spread::of(distances),
                          .m3 = Spread::of(offShares)};
    if (!model.labels().hasSlots() || shown.empty()) return analysis;
    std::vector<Tensor> ofTokens;
    encodeAll(model, dataset, shown, task, [&](const Encoding& each) {
        ofTokens.push_back(masks.slotProbabilities(each.tokens));
    });
    analysis.slots = gridOf(at::cat(ofTokens, 1).mean(1));
    return analysis;
}

}  // namespace

double meanCosineDistance(const Tensor& rows) {
    const Tensor units = rows / rows.norm(2, 1, true).clamp_min(1e-12);
    const auto count = static_cast<double>(rows.size(0));
    return 1 - units.mm(units.t()).triu(1).sum().item<double>() / (count * (count - 1) / 2);
}

MaskGrid gridOf(const Tensor& matrix) {
    MaskGrid grid;
    for (const Tensor& row : matrix.detach().contiguous().unbind()) {
        const std::span<float> values = elementsOf(row);
        grid.emplace_back(values.begin(), values.end());
    }
    return grid;
}

ModelInspection inspect(Model& model, const Dataset& dataset, const SplitRows& parts,
                        const std::string& domains, const Task& task) {
    const at::NoGradGuard noGradients;
    Rows heldOut = parts.dev;
    heldOut.insert(heldOut.end(), parts.test.begin(), parts.test.end());
    ModelInspection analysis{.probe = probe(model, dataset, heldOut, domains, task)};

    if (model.method().masks() != nullptr) {
        const std::vector<Utterance> shown = utterancesAmong(
            dataset, parts.test.empty() ? parts.dev : parts.test, domains, mostForMasks);
        analysis.masks = describeMasks(model, dataset, shown, task);
        tryRandomMasks(model, dataset, parts.test, task, *analysis.masks);
    }
    return analysis;
}

}  // namespace tailscope
