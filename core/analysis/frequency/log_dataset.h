#pragma once

#include <string>

#include "core/data/dataset.h"

// A log as a data set: one row for each distinct utterance, with its count and its segment, and
// with no label until a reviewer gives it one.

namespace tailscope {

struct Log;

/// Commonest first. An utterance of the log's version `before` keeps its id and its labels, and
/// with `addsUp` its count is added, whether or not it comes again.
Dataset logDataset(Log log, const Dataset& before = {}, bool addsUp = false);

bool isLog(const Dataset& dataset);

/// What the logging system took the row for; empty if the log does not say.
std::string loggedIntent(const Example& row);

}  // namespace tailscope
