// The part of `UtteranceIndex` that fits the few-shot learner, and scores the points with it.

#include <numeric>

#include "core/base/ranges.h"
#include "core/learn/few_shot/calibration.h"
#include "core/learn/few_shot/classifier.h"
#include "core/learn/few_shot/examples.h"
#include "core/learn/traffic/utterance_index.h"
#include "core/learn/traffic/vectors.h"

namespace tailscope {
namespace {

/// The rows to learn from, with their positions.
std::pair<Dataset, Rows> lessonOf(const Dataset& labelled, const std::vector<Example>& taught) {
    Dataset lesson{.traits = {.outOfScope = labelled.traits.outOfScope}, .examples = taught};
    // As in training, a log's counts do not outweigh a data set that has none.
    if (!labelled.hasSegments()) {
        for (Example& row : lesson.examples) row.count = 1;
    }
    for (const std::size_t row : labelled.rowsOf(Split::Train)) {
        if (!labelled.examples[row].intent.empty())
            lesson.examples.push_back(labelled.examples[row]);
    }
    Rows rows(lesson.examples.size());
    std::iota(rows.begin(), rows.end(), 0);
    return {std::move(lesson), std::move(rows)};
}

class FittedLearner {
public:
    FittedLearner(const LabelledTexts& examples, const std::string& encoder, const Task& task)
        : embeddings_(sentenceEmbeddings(encoder, examples.texts, task.part(0, 0.5))),
          space_(examples.texts, embeddings_, task),
          classifier_(space_.of(examples.texts, embeddings_, task), examples.labels,
                      examples.labelCount(), examples.weights, task.part(0.5, 1), &heldOut_) {}

    [[nodiscard]] const KernelClassifier::HeldOut& heldOut() const { return heldOut_; }

    /// Calls `take` for each text in turn. `points` are the texts' rows in `embeddings`.
    void score(std::span<const std::string> texts, const Tensor& embeddings,
               std::span<const std::size_t> points, const Task& task,
               const std::function<void(const TopScores&, std::int64_t)>& take) const {
        constexpr std::size_t textsAtOnce = 8192;
        for (std::size_t first = 0; first < texts.size(); first += textsAtOnce) {
            task.advance("Predicting",
                         static_cast<double>(first) / static_cast<double>(texts.size()));
            const std::size_t count = std::min(textsAtOnce, texts.size() - first);
            const Tensor own =
                embeddings.defined()
                    ? embeddings.index_select(0, positionsOf(points.subspan(first, count)))
                    : Tensor();
            const TopScores top =
                classifier_.score(space_.of(texts.subspan(first, count), own, task), task);
            for (std::int64_t text = 0; text < top.size(); ++text) take(top, text);
        }
    }

private:
    KernelClassifier::HeldOut heldOut_;
    Tensor embeddings_;
    FeatureSpace space_;
    KernelClassifier classifier_;
};

}  // namespace

std::vector<Guess> UtteranceIndex::guess(const std::vector<Example>& taught, const Points& points,
                                         const Task& task) const {
    const auto [lesson, rows] = lessonOf(*labelled_, taught);
    if (rows.empty() || points.empty()) return std::vector<Guess>(points.size());
    const LabelledTexts examples = LabelledTexts::ofIntents(lesson, rows);
    const FittedLearner learner(examples, encoder_, task.part(0, 0.4));
    const std::string& outOfScope = lesson.traits.outOfScope;
    const Calibration calibration =
        Calibration::fit(learner.heldOut(), examples, outOfScope, vectors_->embeddings.defined());
    const auto marginOf = [&](const TopScores& top, std::int64_t text) {
        // Declining is the first rival, where the bot can decline.
        std::vector<float> rivals{outOfScope.empty() ? -1.0F : 0};
        for (std::size_t rank = 0; rank < top.scoresOf(text).size(); ++rank) {
            const bool declines = examples.labelNames[top.labelsOf(text)[rank]] == outOfScope;
            float& score = declines ? rivals.front() : rivals.emplace_back();
            score = top.scoresOf(text)[rank];
        }
        if (!outOfScope.empty())
            rivals.front() = std::max(rivals.front(), static_cast<float>(calibration.cut));
        std::ranges::sort(rivals, std::greater());
        return rivals.size() > 1 ? rivals[0] - rivals[1] : 0;
    };
    std::vector<Guess> guesses;
    learner.score(textsOf(points), vectors_->embeddings, points, task.part(0.4, 1),
                  [&](const TopScores& top, std::int64_t text) {
                      const auto scores = top.scoresOf(text);
                      const auto labels = top.labelsOf(text);
                      const bool hasRival = scores.size() > 1;
                      const double confidence = calibration.confidences(scores)[0];
                      guesses.push_back({examples.labelNames[labels[0]],
                                         hasRival ? examples.labelNames[labels[1]] : "", scores[0],
                                         marginOf(top, text), confidence,
                                         confidence >= calibration.threshold});
                  });
    return guesses;
}

std::vector<float> UtteranceIndex::scoreSymbol(const Symbol& symbol,
                                               const std::vector<Example>& taught,
                                               const Points& points, const Task& task) const {
    if (points.empty()) return {};
    const auto [lesson, rows] = lessonOf(*labelled_, taught);
    const bool isIntent = symbol.kind == LabelKind::Intent;
    const LabelledTexts examples =
        isIntent ? LabelledTexts::ofIntents(lesson, rows)
                 : LabelledTexts::ofProperty(
                       lesson, rows, [&symbol](const Example& row) { return symbol.isIn(row); });
    const std::int64_t label = isIntent ? examples.labelNamed(symbol.name) : 1;
    std::vector<float> scores;
    FittedLearner(examples, encoder_, task.part(0, 0.4))
        .score(textsOf(points), vectors_->embeddings, points, task.part(0.4, 1),
               [&](const TopScores& top, std::int64_t text) {
                   scores.push_back(top.scoreOf(text, label));
               });
    return scores;
}

}  // namespace tailscope
