#pragma once

#include "core/base/json.h"

// One turn a line: BenchCLAMP's rows, their numbered variant, and the leaderboard's predictions.

namespace tailscope {

/// Whether this is one turn, as BenchCLAMP or the leaderboard has it.
bool isTurnRow(const Json& object);
/// Gives such a row the keys of the native format. Throws BadRow.
void makeNativeRow(Json& object);

}  // namespace tailscope
