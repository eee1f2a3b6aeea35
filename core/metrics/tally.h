#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/metrics/bootstrap.h"

namespace tailscope {

/// Collects the sums behind scores from the outcomes of one or more runs.
class ScoreTally {
public:
    /// The sums of one label: weight in the gold, in the predictions, in both, and in either.
    struct LabelSums {
        std::size_t gold, predicted, both, either;

        [[nodiscard]] Statistic recall() const { return ratio(both, gold); }
        [[nodiscard]] Statistic precision() const { return ratio(both, predicted); }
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
    void addSpans(const Example& gold, const Prediction& prediction);

    [[nodiscard]] const std::map<std::string, LabelSums>& labels() const { return labels_; }

    /// Of the first run: the sum of the counts of the rows visited, and their utterances.
    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] std::int64_t distinct() const { return distinct_; }

    [[nodiscard]] Bootstrap bootstrap(bool resample = true) const {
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

/// As `score`, and many times quicker, but only each estimate's `value` means anything.
Scores scoreWithoutIntervals(const Evaluations& runs, const RowFilter& filter);

}  // namespace tailscope
