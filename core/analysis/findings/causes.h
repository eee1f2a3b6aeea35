#pragma once

#include "core/analysis/metrics/evaluation.h"

namespace tailscope {

/// Why an answer is wrong. An error has the first of these that applies.
enum class Cause : std::uint8_t {
    AnsweredOutOfScope,
    Declined,  ///< Also a row with no prediction, or one that is taken for out of scope.
    WrongIntent,
    WrongProgram,
    SlotOfWrongType,
    SlotWithWrongEdges,
    SlotMissed,
    SlotSpurious,
};

/// "wrong intent", "slot missed" and so on.
std::string_view nameOf(Cause cause);

inline bool isAboutSlots(Cause cause) {
    return cause >= Cause::SlotOfWrongType;
}

struct Diagnosis {
    Cause cause = Cause::WrongIntent;
    std::string slotType;  ///< The gold slot's, or the spurious slot's.
};

/// The outcome must be wrong.
Diagnosis diagnose(const Evaluation& evaluation, const Outcome& outcome);

struct CauseShare {
    Cause cause = Cause::WrongIntent;
    std::int64_t n = 0;  ///< The sum of the counts.
    double share = 0;    ///< Of the errors among the outcomes.
};

/// The commonest first.
std::vector<CauseShare> causesAmong(const Evaluation& evaluation,
                                    const std::vector<std::size_t>& outcomes);

/// "wrong intent 61%, slot missed 39%".
std::string describe(const std::vector<CauseShare>& causes);

}  // namespace tailscope
