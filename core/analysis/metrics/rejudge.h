#pragma once

#include <functional>

#include "core/analysis/metrics/comparison.h"

namespace tailscope {

/// The comparison's runs with `isRight` in place of semantic accuracy, for `differenceOn`.
inline Comparison rejudged(const Evaluations& a, const Evaluations& b,
                           const std::function<bool(const Example&, const Outcome&)>& isRight) {
    Comparison comparison{.a = a, .b = b};
    for (Evaluations* side : {&comparison.a, &comparison.b}) {
        for (EvaluationPtr& run : *side) {
            Evaluation judged = *run;
            for (Outcome& outcome : judged.outcomes)
                outcome.right = isRight(judged.gold(outcome), outcome);
            run = std::make_shared<const Evaluation>(std::move(judged));
        }
    }
    return comparison;
}

}  // namespace tailscope
