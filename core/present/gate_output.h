#pragma once

#include <string>

#include "core/analysis/gate/gate.h"

namespace tailscope {

/// One test case for each check.
std::string toJunit(const GateResult& result);

/// For a pull request: the verdict, the checks, and some of the utterances that broke.
std::string toMarkdown(const GateResult& result, bool masks = true);

}  // namespace tailscope
