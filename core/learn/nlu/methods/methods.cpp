#include <array>

#include "core/learn/nlu/methods/method.h"

namespace tailscope {
namespace {

constexpr std::array methods{
    MethodKind{{"aggregate", "Standard model",
                "One model for all the traffic, which the paper calls aggregate."},
               makeAggregate,
               false},
    MethodKind{{"per-segment", "Per segment",
                "A model for each of head, body and tail, whose answers are averaged."},
               makePerSegment,
               true,
               true},
    MethodKind{{"multihead", "Multihead",
                "One encoder with a pair of heads for each segment, whose answers are averaged."},
               makeMultihead},
    MethodKind{
        {"dmg", "DMG", "Each segment learns a mask that turns some of the encoder's units off."},
        makeDmg},
    MethodKind{{"dmg++", "DMG++", "DMG with slot masks that also depend on the token."},
               makeDmgPlusPlus},
    MethodKind{
        {"ot", "Optimal transport", "The encoder learns to hide a row's segment from a critic."},
        makeTransport},
    MethodKind{{"combined", "Combined", "DMG++ and optimal transport together."}, makeCombined},
};

}  // namespace

std::vector<Choice> methodChoices() {
    return choicesOf(methods);
}

const MethodKind& methodNamed(const std::string& name) {
    return rowNamed(methods, "method", name);
}

}  // namespace tailscope
