#include "core/learn/review/out_of_fold.h"

#include <fmt/format.h>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/learn/few_shot/calibration.h"
#include "core/learn/spec/resolve.h"

namespace tailscope {
namespace {

Rows trainingRowsOf(const Dataset& dataset) {
    Rows trainingRows;
    for (const Split split : allSplits) {
        for (const std::size_t row : dataset.rowsOf(split)) {
            if (dataset.examples[row].isLabelled()) trainingRows.push_back(row);
        }
        if (split == Split::Train && !trainingRows.empty()) break;
    }
    if (trainingRows.empty()) {
        throw InputError(fmt::format("{} has no labelled rows to review.", dataset.ref.name));
    }
    return trainingRows;
}

LabelledTexts intentsAmong(const Dataset& dataset, Rows rows) {
    std::erase_if(rows,
                  [&dataset](std::size_t row) { return dataset.examples[row].intent.empty(); });
    return LabelledTexts::ofIntents(dataset, rows);
}

}  // namespace

/// One model's scores for each text.
struct HeldOutScores {
    LabelledTexts examples;
    TopScores top;
    Calibration calibration;

    [[nodiscard]] const std::string& likeliest(std::int64_t text) const {
        return examples.labelNames[top.labelsOf(text)[0]];
    }
    [[nodiscard]] float scoreOf(std::int64_t text, const std::string& label) const {
        return top.scoreOf(text, examples.labelNamed(label));
    }
};

struct OutOfFoldPredictions::State {
    Rows trainingRows;
    /// One for each wording among the rows and the intents' names.
    std::vector<std::string> texts;
    std::unordered_map<std::string, std::int64_t> textOfWording;
    Indices textOfRow;
    TextFeatures features;
    std::optional<HeldOutScores> intents;
    std::vector<double> remoteness;  ///< By row; see `measureRemoteness`.

    std::int64_t add(const std::string& text) {
        const auto [place, isNew] = textOfWording.try_emplace(wordingOf(text), std::ssize(texts));
        if (isNew) texts.push_back(text);
        return place->second;
    }

    /// Absent if there is nothing to learn from.
    [[nodiscard]] std::optional<HeldOutScores> learn(LabelledTexts examples,
                                                     const Task& task) const {
        if (examples.fromRows == 0) return std::nullopt;
        useThreads(defaultThreads());
        Indices own = transformed(examples.texts, [this](const std::string& text) {
            return textOfWording.at(wordingOf(text));
        });
        KernelClassifier::HeldOut heldOut;
        const KernelClassifier classifier(features.only(own), examples.labels,
                                          examples.labelCount(), examples.weights, task, &heldOut);
        own.resize(examples.fromRows);
        Indices others = firstIndices(features.size());
        for (const std::int64_t text : own) others[text] = -1;
        std::erase(others, -1);
        const TopScores rest = classifier.score(features.only(others), task);

        std::ranges::copy(others, std::back_inserter(own));
        const Tensor order = tensorOf(own).argsort();
        const auto merged = [&](Tensor TopScores::* part) {
            return at::cat({(heldOut.examples.*part).slice(0, 0, examples.fromRows), rest.*part})
                .index_select(0, order);
        };
        const TopScores top{merged(&TopScores::scores), merged(&TopScores::labels)};
        const Calibration calibration =
            Calibration::fit(heldOut, examples, {}, features.embeddings.defined());
        return HeldOutScores{std::move(examples), top, calibration};
    }

    /// The scores are 0 both for a neighbouring intent and for an unrelated one, and the second is
    /// the likelier mistake. So this finds, for each row that the model disputes, the log of how
    /// much nearer it is to the centre of the model's intent than to that of its own.
    void measureRemoteness(const Dataset& dataset, const HeldOutScores& scores, const Task& task) {
        const LabelledTexts& examples = scores.examples;
        std::vector<Indices> members(examples.labelCount());
        for (std::size_t at = 0; at < examples.texts.size(); ++at)
            members[examples.labels[at]].push_back(textOfWording.at(wordingOf(examples.texts[at])));
        const TextFeatures centres = features.centroids(members);
        const auto ownLabel = [&](std::size_t row) {
            return examples.labelNamed(dataset.examples[row].intent);
        };
        const auto likeliest = [&](std::size_t row) {
            return scores.top.labelsOf(textOfRow[row])[0];
        };
        Rows disputed;
        for (std::size_t row = 0; row < textOfRow.size(); ++row) {
            if (ownLabel(row) >= 0 && ownLabel(row) != likeliest(row)) disputed.push_back(row);
        }
        remoteness.resize(textOfRow.size());
        constexpr std::size_t rowsAtOnce = 256;
        for (std::size_t first = 0; first < disputed.size(); first += rowsAtOnce) {
            task.throwIfStopped();
            const auto some =
                std::span(disputed).subspan(first, std::min(rowsAtOnce, disputed.size() - first));
            const TextFeatures texts = features.only(
                transformed(some, [this](std::size_t row) { return textOfRow[row]; }));
            const auto nearness = [&](const auto& labelOf) {
                return similarities(centres.only(transformed(some, labelOf)), texts)
                           .diagonal()
                           .relu() +
                       0.05;
            };
            const Tensor logRatios = (nearness(likeliest) / nearness(ownLabel)).log().relu();
            for (std::size_t at = 0; at < some.size(); ++at)
                remoteness[some[at]] = elementsOf(logRatios)[at];
        }
    }
};

OutOfFoldPredictions::OutOfFoldPredictions(DatasetPtr dataset, const Task& task,
                                           std::string encoder)
    : dataset_(std::move(dataset)), encoder_(std::move(encoder)) {
    task.advance("Reading the rows", 0);
    State state{trainingRowsOf(*dataset_)};
    for (const std::size_t row : state.trainingRows) state.add(dataset_->examples[row].text);
    LabelledTexts examples = intentsAmong(*dataset_, state.trainingRows);
    for (const std::string& intent : examples.labelNames) state.add(labelAsText(intent));
    const std::int64_t learned = std::ssize(state.texts);
    state.textOfRow = transformed(dataset_->examples,
                                  [&state](const Example& row) { return state.add(row.text); });

    const Tensor embeddings = sentenceEmbeddings(encoder_, state.texts, task.part(0, 0.7));
    const FeatureSpace space(std::span(state.texts).first(learned),
                             embeddings.defined() ? embeddings.slice(0, 0, learned) : embeddings,
                             task);
    state.features = space.of(state.texts, embeddings, task);
    state.intents =
        state.learn(std::move(examples), task.part(embeddings.defined() ? 0.7 : 0.1, 1));
    if (state.intents) state.measureRemoteness(*dataset_, *state.intents, task);
    state_ = std::make_shared<const State>(std::move(state));
}

OutOfFoldPrediction OutOfFoldPredictions::on(std::size_t row) const {
    if (!state_->intents) return {};
    const auto& [examples, top, calibration] = *state_->intents;
    const std::int64_t text = state_->textOfRow[row];
    std::vector<double> confidences = calibration.confidences(top.scoresOf(text));
    confidences.push_back(0);
    const auto labels = top.labelsOf(text);
    const auto own = std::ranges::find(labels, examples.labelNamed(dataset_->examples[row].intent));
    return {examples.labelNames[labels[0]], confidences[0], confidences[own - labels.begin()]};
}

double OutOfFoldPredictions::labelErrorScore(std::size_t row) const {
    const std::string& intent = dataset_->examples[row].intent;
    if (intent.empty() || !state_->intents) return 0;
    const HeldOutScores& scores = *state_->intents;
    const std::int64_t text = state_->textOfRow[row];
    const auto best = scores.top.scoresOf(text);
    const std::size_t rival = scores.likeliest(text) == intent ? 1 : 0;
    constexpr double remotenessWeight = 6;
    return scores.calibration.logOdds(rival < best.size() ? best[rival] : 0,
                                      scores.scoreOf(text, intent)) +
           remotenessWeight * state_->remoteness[row];
}

std::vector<double> OutOfFoldPredictions::logOddsOf(const Symbol& symbol, const Task& task) const {
    std::vector<double> logOdds(dataset_->examples.size());
    const bool isIntent = symbol.kind == LabelKind::Intent;
    const std::string name = isIntent ? findSymbol(*dataset_, symbol.name).name : "true";
    std::optional<HeldOutScores> binary;
    if (!isIntent) {
        binary = state_->learn(
            LabelledTexts::ofProperty(*dataset_, state_->trainingRows,
                                      [&symbol](const Example& row) { return symbol.isIn(row); }),
            task);
    }
    const std::optional<HeldOutScores>& scores = isIntent ? state_->intents : binary;
    for (std::size_t row = 0; scores && row < logOdds.size(); ++row) {
        const std::int64_t text = state_->textOfRow[row];
        logOdds[row] = scores->calibration.logOdds(
            scores->scoreOf(text, name),
            scores->scoreOf(text, isIntent ? dataset_->examples[row].intent : "false"));
    }
    return logOdds;
}

std::vector<Neighbour> OutOfFoldPredictions::similar(std::size_t row, const Symbol& symbol,
                                                     std::size_t most) const {
    const auto hasSymbol = [&](std::size_t other) {
        return symbol.isIn(dataset_->examples[other]);
    };
    Rows others = state_->trainingRows;
    // Finding a function needs a parse, so that check is deferred to the nearest candidates.
    if (symbol.kind != LabelKind::Function) std::erase_if(others, std::not_fn(hasSymbol));
    if (others.empty()) return {};
    const auto featuresOf = [this](const Rows& rows) {
        return state_->features.only(
            transformed(rows, [this](std::size_t each) { return state_->textOfRow[each]; }));
    };
    useThreads(1);
    const Tensor cosines = similarities(featuresOf(others), featuresOf({row}));
    std::vector<Neighbour> candidates;
    for (const float cosine : elementsOf(cosines))
        candidates.push_back({others[candidates.size()], cosine});
    std::ranges::stable_sort(candidates, std::greater(), &Neighbour::similarity);

    std::unordered_set<std::int64_t> seen{state_->textOfRow[row]};
    std::vector<Neighbour> neighbours;
    for (const Neighbour& each : candidates) {
        if (neighbours.size() == most) break;
        if (hasSymbol(each.row) && seen.insert(state_->textOfRow[each.row]).second)
            neighbours.push_back(each);
    }
    return neighbours;
}

std::vector<RemovalEffect> OutOfFoldPredictions::effectOfRemoving(const Rows& rows,
                                                                  const Task& task) const {
    if (!state_->intents) return {};
    const std::unordered_set<std::size_t> removed(rows.begin(), rows.end());
    Rows staying = state_->trainingRows;
    std::erase_if(staying, [&removed](std::size_t row) { return removed.contains(row); });
    const HeldOutScores& before = *state_->intents;
    const std::optional<HeldOutScores> after =
        state_->learn(intentsAmong(*dataset_, staying), task);

    // The removed rows are still evaluated, since users will keep saying such things.
    auto effects = transformed(before.examples.labelNames,
                               [](const std::string& intent) { return RemovalEffect{intent}; });
    for (const std::size_t row : state_->trainingRows) {
        const std::string& intent = dataset_->examples[row].intent;
        if (intent.empty()) continue;
        const std::int64_t text = state_->textOfRow[row];
        const bool wasRight = before.likeliest(text) == intent;
        const bool isRight = after && after->likeliest(text) == intent;
        RemovalEffect& effect = effects[before.examples.labelNamed(intent)];
        ++effect.rows;
        effect.removed += removed.contains(row) ? 1 : 0;
        if (wasRight != isRight) ++(isRight ? effect.fixed : effect.broken);
    }
    std::erase_if(effects, [](const RemovalEffect& each) {
        return each.removed + each.fixed + each.broken == 0;
    });
    std::ranges::stable_sort(effects, {}, [](const RemovalEffect& each) {
        return std::pair(each.fixed - each.broken, -each.removed);
    });
    return effects;
}

}  // namespace tailscope
