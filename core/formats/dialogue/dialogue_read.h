#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/collector.h"

// SMCalFlow's dialogue files.

namespace tailscope {

inline constexpr const char* userSpeaker = "user";
inline constexpr const char* agentSpeaker = "agent";

/// The members of the `extra` of a row from a dialogue file, in their order.
namespace kept {
/// This comes before the copies inside the turns, since the scorer uses the first that it finds.
/// Default: true.
inline constexpr const char* referFlag = "refer_are_correct";
inline constexpr const char* turn = "turn";          ///< The turn as it was read.
inline constexpr const char* dialogue = "dialogue";  ///< Without its turns; on its first row.
inline constexpr const char* turnsBefore = "skipped_before";
inline constexpr const char* turnsAfter = "skipped_after";
/// Dialogues whose turns are all skipped have no row of their own.
inline constexpr const char* dialoguesBefore = "skipped_dialogues_before";
inline constexpr const char* dialoguesAfter = "skipped_dialogues_after";
}  // namespace kept

enum class Keep : std::uint8_t { Everything, ReferFlag };

/// One dialogue a line. Each turn that is not skipped is a row.
void readDialogues(const TextFile& file, Collector& rows, Keep keep = Keep::Everything);
/// Adds what the user and then the agent said in a turn of a dialogue file. Throws BadRow.
void appendUtterances(std::vector<Turn>& said, const Json& turn);

/// The context of the turn that follows.
std::vector<Turn> contextAfter(const std::vector<Turn>& said);

/// Returns "DIALOGUE_ID:TURN_INDEX". Throws BadRow.
std::string turnId(const Json& dialogueId, const Json& turnIndex);

}  // namespace tailscope
