#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/store/workspace.h"

namespace tailscope {

/// Changes what is given of a run's title and remark. Throws InputError for an empty title, or for
/// text that is not one line of UTF-8.
Run renameRun(Workspace& workspace, std::string_view id, const std::optional<std::string>& title,
              const std::optional<std::string>& remark = {});

/// A method, a remedy or a way of tuning, in the user's words. Any other text is returned as it is.
std::string inPlainWords(const std::string& setting);

/// Rewrites the titles that Tailscope chose, so that each says in plain words how its run differs
/// from the others on its data set. No two on one version read the same.
void giveContrastingTitles(std::vector<Run>& runs);

}  // namespace tailscope
