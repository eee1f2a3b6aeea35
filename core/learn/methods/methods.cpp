#include <array>

#include "core/learn/methods/method.h"
#include "core/learn/table.h"

namespace tailscope {
namespace {

struct MethodKind {
    ChoiceText choice;
    std::unique_ptr<Method> (*make)(const Materials&);
};

constexpr std::array methods{
    MethodKind{{"aggregate", "Aggregate", "One model for all the traffic."}, makeAggregate},
};

}  // namespace

std::vector<Choice> methodChoices() {
    return choicesOf(methods);
}

std::unique_ptr<Method> makeMethod(const std::string& name, const Materials& materials) {
    return rowNamed(methods, "method", name).make(materials);
}

}  // namespace tailscope
