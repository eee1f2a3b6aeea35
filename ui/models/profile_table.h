#pragma once

#include <functional>

#include "core/data/profile.h"
#include "ui/models/table_model.h"

namespace tailscope::ui {

/// A table of traffic, distinct utterances and repetition, with a row for each split and segment.
/// `finish`, if set, is called on each row to add cells or a click action.
ViewTable profileTable(const Profile& profile,
                       const std::function<void(TableRow&, Split, Segment, const Tally&)>& finish);

}  // namespace tailscope::ui
