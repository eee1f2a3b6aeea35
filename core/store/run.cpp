#include "core/store/run.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/data/domains.h"

namespace tailscope {

std::vector<std::string> Run::allNotes() const {
    std::vector<std::string> all = notes;
    if (threshold)
        all.push_back(fmt::format("A guess with a confidence under {} is declined.", *threshold));
    if (cost) {
        all.push_back(fmt::format("An answer took {:.1f} ms, and one in twenty {:.1f} ms or more.",
                                  1000 * cost->medianSeconds, 1000 * cost->slowSeconds));
        if (cost->inputTokens > 0)
            all.back() +=
                fmt::format(" In all, it read {} and wrote {}.",
                            counted(cost->inputTokens, "token"), withCommas(cost->outputTokens));
    }
    if (leakage.rows > 0) all.push_back(describe(leakage));
    return all;
}

void Run::score(const DatasetPtr& data,
                const std::map<Split, std::vector<Prediction>>& predictions) {
    const DatasetPtr rows = withHoldOut(data, domains, holdOut);
    for (const auto& [split, ofSplit] : predictions) {
        const EvaluationPtr evaluation = evaluate(rows, ofSplit, threshold);
        scores[split] = scoreSegments({evaluation});
        if (split == predictions.rbegin()->first) leakage = leakageOf(evaluation);
    }
}

}  // namespace tailscope
