#include "core/store/run.h"

#include <fmt/format.h>

namespace tailscope {

std::vector<std::string> Run::allNotes() const {
    std::vector<std::string> all = notes;
    if (threshold)
        all.push_back(fmt::format("A guess with a confidence under {} is declined.", *threshold));
    if (leakage.rows > 0) all.push_back(describe(leakage));
    return all;
}

void Run::score(const DatasetPtr& data,
                const std::map<Split, std::vector<Prediction>>& predictions) {
    for (const auto& [split, ofSplit] : predictions) {
        const EvaluationPtr evaluation = evaluate(data, ofSplit, threshold);
        scores[split] = scoreSegments({evaluation});
        if (split == predictions.rbegin()->first) leakage = leakageOf(evaluation);
    }
}

}  // namespace tailscope
