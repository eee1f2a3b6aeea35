#pragma once

#include "core/formats/logs/log.h"

namespace tailscope {

/// The texts and counts of data/sample/log.tsv, without their labels.
Log sampleLog();

}  // namespace tailscope
