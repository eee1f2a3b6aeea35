#pragma once

#include <string>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

/// Rasa's role and group of a slot, as "to" or "to, 1"; empty if it has neither.
std::string roleOf(const Slot& slot);

/// Reduces the slot's `extra` to its role and group, writing nulls if it has none. A non-empty
/// `extra` marks a prediction from a model that predicts roles, and is judged on them.
void keepOnlyRole(Slot& predicted);

/// The same span and type, and the same role if the model predicts roles.
bool isSameSlot(const Slot& gold, const Slot& predicted);

bool isFound(const Slot& gold, const std::vector<Slot>& predicted);
bool isExpected(const Slot& predicted, const std::vector<Slot>& gold);

/// Equal as sets.
bool sameSpans(const std::vector<Slot>& gold, const std::vector<Slot>& predicted);

}  // namespace tailscope
