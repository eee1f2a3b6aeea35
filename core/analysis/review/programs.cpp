#include "core/analysis/review/programs.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <unordered_set>

#include "core/base/wording.h"
#include "core/program/reader.h"

namespace tailscope {

bool hasOnlyPrograms(const Dataset& dataset) {
    return dataset.hasPrograms() &&
           std::ranges::all_of(dataset.examples, &std::string::empty, &Example::intent);
}

bool isSameProgram(std::string_view one, std::string_view other) {
    if (trimmed(one) == trimmed(other)) return true;
    const std::optional<Program> program = tryReadProgram(one);
    return program && program == tryReadProgram(other);
}

std::string noteOnNewFunction(std::string_view program, const std::vector<std::string>& known) {
    for (const std::string& function : functionsIn(program)) {
        if (known.empty() || std::ranges::binary_search(known, function)) continue;
        return fmt::format("No other program has the function '{}'; the nearest is '{}'.", function,
                           nearest(function, known));
    }
    return {};
}

std::vector<FunctionLoss> functionsLost(const Dataset& dataset, const Rows& removed,
                                        const Task& task) {
    const std::unordered_set<std::size_t> going(removed.begin(), removed.end());
    std::map<std::string, FunctionLoss> byFunction;
    for (const std::size_t row : dataset.rowsOf(Split::Train)) {
        task.throwIfStopped();
        for (const std::string& function : functionsIn(dataset.examples[row].program)) {
            FunctionLoss& loss = byFunction.try_emplace(function, function).first->second;
            ++loss.rows;
            loss.removed += going.contains(row) ? 1 : 0;
        }
    }
    std::vector<FunctionLoss> losses;
    for (auto& [function, loss] : byFunction) {
        if (loss.removed > 0) losses.push_back(std::move(loss));
    }
    std::ranges::stable_sort(losses, std::greater(), [](const FunctionLoss& loss) {
        return static_cast<double>(loss.removed) / static_cast<double>(loss.rows);
    });
    return losses;
}

}  // namespace tailscope
