
#include "core/formats/dialogue/turn_rows.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/formats/dialogue/dialogue_read.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"

namespace tailscope {
namespace {

constexpr std::array programKeys{"lispress", "tgt", "plan"};

void rename(Json& object, const char* from, const char* to) {
    if (!object.contains(from) || object.contains(to)) return;
    Json value = takeMember(object, from);
    object[to] = std::move(value);
}

void addTurn(Json& context, const char* speaker, Json text) {
    if (text.is_null() || (text.is_string() && text.get_ref<const std::string&>().empty())) return;
    if (!text.is_string()) {
        throw BadRow(fmt::format("an earlier turn is {}. Write one string there, or null.",
                                 shown(text.dump())));
    }
    context.push_back({{"speaker", speaker}, {"text", std::move(text)}});
}

/// Removes the keys that identify the turn, and returns its id; empty if there are none.
std::string takeId(Json& object) {
    if (const Json datum = takeMember(object, "datum_id"); !datum.is_null()) {
        if (datum.is_string()) return datum.get<std::string>();
        return turnId(memberOf(datum, "dialogue_id"), memberOf(datum, "turn_index"));
    }
    for (const char* key : {"turn_part_index", "turn_index"}) {
        if (memberOf(object, key).is_null() || memberOf(object, "dialogue_id").is_null()) continue;
        const Json dialogue = takeMember(object, "dialogue_id");
        return turnId(dialogue, takeMember(object, key));
    }
    return {};
}

/// Removes and returns the earlier turns. The last numbered turn becomes the row's text.
Json takeContext(Json& object) {
    Json context = Json::array();
    addTurn(context, userSpeaker, takeMember(object, "last_user_utterance"));
    addTurn(context, agentSpeaker, takeMember(object, "last_agent_utterance"));
    const auto key = [](const char* speaker, int turn) {
        return fmt::format("{}_turn_{}", speaker, turn);
    };
    int turn = 0;
    for (; object.contains(key(userSpeaker, turn + 1)); ++turn) {
        addTurn(context, userSpeaker, takeMember(object, key(userSpeaker, turn)));
        addTurn(context, agentSpeaker, takeMember(object, key(agentSpeaker, turn)));
    }
    rename(object, key(userSpeaker, turn).c_str(), "text");
    return context;
}

}  // namespace

bool isTurnRow(const Json& object) {
    const auto has = [&object](const char* key) { return object.contains(key); };
    if (has("user_turn_0") || has("user_turn_1") || has("last_agent_utterance")) return true;
    return (has("datum_id") || has("dialogue_id")) && std::ranges::any_of(programKeys, has);
}

void makeNativeRow(Json& object) {
    if (std::string id = takeId(object); !id.empty()) {
        rename(object, "id", "given_id");
        object["id"] = std::move(id);
    }
    if (Json context = takeContext(object); !context.empty()) {
        rename(object, "context", "given_context");
        object["context"] = std::move(context);
    }
    rename(object, "user_utterance", "text");
    for (const char* key : programKeys) rename(object, key, "program");
}

}  // namespace tailscope
