#include "core/store/columns.h"

#include <nlohmann/json.hpp>

// nlohmann/json finds these by argument-dependent lookup, so they are in the types' namespace.
// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) {
        if (value) out = *value;
    }

    static void from_json(const json& in, std::optional<Value>& value) {
        if (!in.is_null()) value = in.get<Value>();
    }
};

namespace tailscope {

void to_json(nlohmann::json& json, const Slot& slot) {
    json = nlohmann::json::array({slot.label, slot.span.begin, slot.span.end});
    if (!slot.extra.empty()) json.push_back(slot.extra);
}

void from_json(const nlohmann::json& json, Slot& slot) {
    slot = {json.at(0), {json.at(1), json.at(2)}, json.size() > 3 ? json[3] : ""};
}

void to_json(nlohmann::json& json, const Turn& turn) {
    json = nlohmann::json::array({turn.speaker, turn.text});
}

void from_json(const nlohmann::json& json, Turn& turn) {
    turn = {json.at(0), json.at(1)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Estimate, value, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AnswerCost, medianSeconds, slowSeconds, inputTokens,
                                   outputTokens)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Leakage, rows, without)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RowEdit::State, text, row)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RowEdit, id, isAdded, earlier)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spread, mean, deviation)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Probe, n, chance, byRow, byUtterance, fewest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MaskAnalysis, segments, intents, slots, drift,
                                                meanDrift, m1, m2, m3, randomSemanticAccuracy,
                                                randomSlotF1)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ModelInspection, masks, probe)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLines, file, line, row, rows, texts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(DatasetTraits, description, frequencies, outOfScope,
                                                shuffled, extra, edits, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Scores, n, distinct, intentAccuracy, slotF1,
                                                slotF1Micro, semanticAccuracy, exactMatch,
                                                leaderboard, malformed, inScopeAccuracy,
                                                outOfScopeRecall, outOfScopePrecision, macroF1,
                                                ignoresSlots, inScopeTop1, outOfScopeAuroc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Slice, name, text, label, slotType, minWords,
                                                maxWords, column, value, segment, phrase, ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CurvePoint, epoch, loss, devAccuracy, examples,
                                                heldOut)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Run, title, method, settings, spec, symbol, group,
                                                seconds, trainSeconds, crossValidated,
                                                untestedLabels, notes, threshold, leakage, weights,
                                                cost, isNamed, remark, domains, holdOut)

}  // namespace tailscope
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

namespace tailscope::columns {

/// An empty list is stored as an empty string: most rows have one, and it needs no parsing.
template <typename Value>
std::string encode(const Value& value) {
    if constexpr (requires { value.empty(); }) {
        if (value.empty()) return {};
    }
    // A title can hold a file's name, which need not be UTF-8.
    return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Value>
void decode(std::string_view column, Value& value) {
    if (!column.empty()) nlohmann::json::parse(column).get_to(value);
}

#define TAILSCOPE_COLUMN_TYPE(...)                   \
    template std::string encode(const __VA_ARGS__&); \
    template void decode(std::string_view, __VA_ARGS__&)

TAILSCOPE_COLUMN_TYPE(std::vector<Slot>);
TAILSCOPE_COLUMN_TYPE(std::vector<Turn>);
TAILSCOPE_COLUMN_TYPE(DatasetTraits);
TAILSCOPE_COLUMN_TYPE(Ranges);
TAILSCOPE_COLUMN_TYPE(std::map<Split, SegmentScores>);
TAILSCOPE_COLUMN_TYPE(Curve);
TAILSCOPE_COLUMN_TYPE(ModelInspection);
TAILSCOPE_COLUMN_TYPE(Run);
TAILSCOPE_COLUMN_TYPE(Slice);

}  // namespace tailscope::columns
