#include "core/analysis/findings/causes.h"

#include <fmt/format.h>
#include <map>

#include "core/analysis/metrics/spans.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {

std::string_view nameOf(Cause cause) {
    constexpr std::array names{"answered though out of scope",
                               "declined",
                               "wrong intent",
                               "wrong program",
                               "slot of the wrong type",
                               "slot with wrong edges",
                               "slot missed",
                               "spurious slot"};
    return names.at(static_cast<std::size_t>(cause));
}

Diagnosis diagnose(const Evaluation& evaluation, const Outcome& outcome) {
    const Example& gold = evaluation.gold(outcome);
    const Prediction& answer = outcome.prediction;
    const std::string& outOfScope = evaluation.dataset->traits.outOfScope;
    if (answer.missing) return {Cause::Declined};
    if (evaluation.ofPrograms) return {Cause::WrongProgram};
    if (!outcome.intentRight) {
        if (gold.intent == outOfScope) return {Cause::AnsweredOutOfScope};
        return {answer.declined || answer.label() == outOfScope ? Cause::Declined
                                                                : Cause::WrongIntent};
    }
    std::vector<Slot> extra = answer.slots;
    std::erase_if(extra, [&gold](const Slot& slot) { return isExpected(slot, gold.slots); });
    Diagnosis first{Cause::SlotSpurious, extra.empty() ? "" : extra[0].label};
    for (const Slot& slot : gold.slots) {
        if (isFound(slot, answer.slots)) continue;
        Cause cause = Cause::SlotMissed;
        for (const Slot& other : extra) {
            if (other.span.begin >= slot.span.end || slot.span.begin >= other.span.end) continue;
            const bool onlyEdges = other.label == slot.label && other.span != slot.span;
            cause = std::min(cause, onlyEdges ? Cause::SlotWithWrongEdges : Cause::SlotOfWrongType);
        }
        if (cause < first.cause) first = {cause, slot.label};
    }
    return first;
}

std::vector<CauseShare> causesAmong(const Evaluation& evaluation,
                                    const std::vector<std::size_t>& outcomes) {
    std::map<Cause, std::int64_t> counts;
    std::int64_t total = 0;
    for (const std::size_t at : outcomes) {
        const Outcome& outcome = evaluation.outcomes[at];
        if (outcome.right) continue;
        counts[diagnose(evaluation, outcome).cause] += evaluation.gold(outcome).count;
        total += evaluation.gold(outcome).count;
    }
    auto shares = transformed(counts, [total](const auto& each) {
        return CauseShare{each.first, each.second,
                          static_cast<double>(each.second) / static_cast<double>(total)};
    });
    std::ranges::stable_sort(shares, std::greater(), &CauseShare::n);
    return shares;
}

std::string describe(const std::vector<CauseShare>& causes) {
    return joined(transformed(causes,
                              [](const CauseShare& each) {
                                  return each.share < 0.005
                                             ? fmt::format("{} under 1%", nameOf(each.cause))
                                             : fmt::format("{} {:.0f}%", nameOf(each.cause),
                                                           100 * each.share);
                              }),
                  ", ");
}

}  // namespace tailscope
