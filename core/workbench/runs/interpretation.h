#pragma once

#include <string>

#include "core/workbench/runs/answer_column.h"
#include "core/workbench/runs/predictions.h"

// Turns another model's answers into predictions in the data's own terms.

namespace tailscope {

/// `matches` gives each of the rows its answer in `read`.
ReadPredictions interpretAnswers(ReadResult& read, const Dataset& dataset, const Rows& rows,
                                 const Matches& matches, const std::string& labelMap);

/// Asks a live model. Throws InputError if none of its labels is one of the data's.
ReadPredictions predictRows(const IntentModel& model, const Dataset& dataset, const Rows& rows,
                            const std::string& labelMap, const Task& task);

}  // namespace tailscope
