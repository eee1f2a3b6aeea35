#pragma once

#include <string>

#include "core/data/dataset.h"

// A log as a data set: one row for each distinct utterance, with its count and its segment, and
// with no label until a reviewer gives it one.

namespace tailscope {

struct Log;

/// Most frequent first. An utterance that is also in the previous version, `before`, keeps its id
/// and labels. With `addsUp`, all the counts of `before` are added to the log's.
Dataset logDataset(Log log, const Dataset& before = {}, bool addsUp = false);

bool isLog(const Dataset& dataset);

/// The intent that the logging system predicted for the row; empty if the log has none.
std::string loggedIntent(const Example& row);

/// Whether the row was labelled because it was picked for training. Such a row is no evidence of
/// how far the log's random sample has been labelled.
bool isForTraining(const Example& row);
void markForTraining(Example& row);

}  // namespace tailscope
