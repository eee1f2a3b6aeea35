#pragma once

#include <string>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

/// Rasa's role and group of a slot, as "to" or "to, 1"; empty if it has neither.
std::string roleOf(const Slot& slot);

/// Leaves in the slot's `extra` only its role and group, even if it has none. That marks it as the
/// answer of a model that tells roles apart, and is judged on them.
void keepOnlyRole(Slot& predicted);

/// The same span and type; and the same role, if the model tells roles apart.
bool isSameSlot(const Slot& gold, const Slot& predicted);

bool isFound(const Slot& gold, const std::vector<Slot>& predicted);
bool isExpected(const Slot& predicted, const std::vector<Slot>& gold);

/// Equal as sets.
bool sameSpans(const std::vector<Slot>& gold, const std::vector<Slot>& predicted);

}  // namespace tailscope
