#pragma once

#include "core/data/dataset.h"

namespace tailscope {

/// Judges a sample of the texts by their script and their commonest words. Data with too few words
/// to tell counts as English.
bool looksEnglish(const Dataset& dataset);

}  // namespace tailscope
