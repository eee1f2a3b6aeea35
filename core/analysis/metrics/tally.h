#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/analysis/metrics/bootstrap.h"

namespace tailscope {

/// Collects the sums behind scores from the outcomes of one or more runs.
class ScoreTally {
public:
    /// The indices of one label's sums: its weight in the gold, the predictions, both, and either.
    struct LabelSums {
        std::size_t gold, predicted, both, either;

        [[nodiscard]] Statistic f1() const;
    };

    /// Sums 0 to `plainSums` - 1 are the caller's own; each label's follow.
    explicit ScoreTally(std::size_t plainSums = 0) : sums_(plainSums) {}

    /// Calls `visit` for each outcome that the filter keeps; `visit` calls the `add` functions.
    void visit(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
               const std::function<void(const Example& gold, const Outcome&)>& visit);

    /// These add the weight of the outcome that is being visited.
    void add(std::size_t sum);
    void addLabel(const std::string& label, bool inGold, bool inPrediction);
    void addIntents(const Example& gold, const Outcome& outcome);
    void addSpans(const Example& gold, const Prediction& prediction);

    [[nodiscard]] const std::map<std::string, LabelSums>& labels() const { return labels_; }

    /// For the first run: the total count of the visited rows, and their distinct utterances.
    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] std::int64_t distinct() const { return distinct_; }

    /// Without `resample`, the result gives intervals only through `Bootstrap::share`.
    [[nodiscard]] Bootstrap bootstrap(bool resample) const {
        return {runs_, sums_, contributions_, resample};
    }

private:
    std::size_t runs_ = 0;
    std::size_t sums_;
    std::int64_t n_ = 0;
    std::int64_t distinct_ = 0;
    Contribution current_;
    std::vector<Contribution> contributions_;
    std::map<std::string, LabelSums> labels_;
};

/// F1 is 2J / (1 + J), where J is the Jaccard index of the gold and the predictions. J is a
/// proportion, so its interval gives that of F1.
std::optional<Estimate> f1Of(const Bootstrap& sums, std::size_t both, std::size_t either);

/// Like `score`, and many times faster, but macro F1 and weighted slot F1 get too narrow an
/// interval.
Scores quickScore(const Evaluations& runs, const RowFilter& filter,
                  Weighting weighting = Weighting::Traffic);

}  // namespace tailscope
