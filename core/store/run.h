#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/curve.h"
#include "core/analysis/metrics/scores.h"
#include "core/data/dataset.h"

namespace tailscope {

/// The method of a run that holds another model's predictions.
inline constexpr const char* importedMethod = "imported";

/// The method of a run that a model file's command trained.
inline constexpr const char* commandMethod = "command";

/// What a live model's answers took. A model that reads many texts at once has their mean time.
struct AnswerCost {
    double medianSeconds = 0;
    double slowSeconds = 0;        ///< The 95th percentile.
    std::int64_t inputTokens = 0;  ///< In all, if the model says.
    std::int64_t outputTokens = 0;
};

/// A finished run: one that was trained here, or another model's predictions.
struct Run {
    std::string id;
    std::string title;     ///< Short, for lists: "tiny, aggregate, seed 1", or a file's name.
    bool isNamed = false;  ///< The user chose the title.
    std::string remark;    ///< The user's own note.
    DatasetRef dataset;
    std::string method;
    std::string settings;  ///< A flat JSON object, with the preset's defaults filled in.
    std::string spec;      ///< A flat JSON object of the requested settings; empty if imported.
    std::string symbol;    ///< The studied symbol of a run on a growth split; otherwise empty.
    std::string domains;   ///< The column that it took its domains from, if any.
    std::string holdOut;   ///< The domain that is its test set, if any.
    /// Shared by the runs that differ in nothing but their seed.
    std::string group;
    std::string created;  ///< ISO 8601 in UTC; set by the workspace.
    double seconds = 0;
    double trainSeconds = 0;  ///< In training steps, without evaluation or checkpoints.

    /// The `Split::Test` predictions are out-of-fold ones, "on training phrases, not traffic".
    bool crossValidated = false;
    std::vector<std::string> untestedLabels;  ///< Labels with too few rows to split into folds.
    std::vector<std::string> notes;           ///< What a reader of the scores should know.
    std::optional<double> threshold;          ///< Guesses with a lower confidence are declined.
    Leakage leakage;                          ///< Of the main split.
    std::string weights;  ///< A file or folder in the models folder; empty when none was kept.
    std::optional<AnswerCost> cost;  ///< Only for a team's own model that was asked from here.
    Curve curve;

    /// Cached from the predictions, weighted by traffic. Only the splits that were predicted.
    std::map<Split, SegmentScores> scores;

    /// `notes`, followed by notes on the threshold and on leakage.
    [[nodiscard]] std::vector<std::string> allNotes() const;

    /// Fills in `scores` and `leakage`.
    void score(const DatasetPtr& data, const std::map<Split, std::vector<Prediction>>& predictions);

    /// For two runs on one version of the data.
    [[nodiscard]] bool sharesTestRowsWith(const Run& other) const {
        return crossValidated == other.crossValidated && holdOut == other.holdOut &&
               (holdOut.empty() || domains == other.domains);
    }

    [[nodiscard]] bool isImported() const { return method == importedMethod; }

    /// The split whose scores represent the run: test, if it was predicted.
    [[nodiscard]] Split mainSplit() const {
        return scores.empty() ? Split::Test : scores.rbegin()->first;
    }
};

}  // namespace tailscope
