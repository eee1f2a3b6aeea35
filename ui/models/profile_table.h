#pragma once

#include <functional>

#include "core/data/profile.h"
#include "ui/models/table_model.h"

namespace tailscope::ui {

/// Traffic, distinct utterances and repetition, with a row for each split and each of its segments.
/// `finish` may add cells to a row, and say what it opens.
ViewTable profileTable(const Profile& profile,
                       const std::function<void(TableRow&, Split, Segment, const Tally&)>& finish);

}  // namespace tailscope::ui
