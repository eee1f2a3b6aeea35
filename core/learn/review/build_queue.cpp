#include "core/learn/review/build_queue.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "core/analysis/review/conflicts.h"
#include "core/base/wording.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// The log odds for a program that does not parse. It is finite because JSON has no infinity.
constexpr double certain = 100;

std::vector<ReviewItem> diluting(const OutOfFoldPredictions& outOfFold, const QueueRequest& request,
                                 const Task& task) {
    const Dataset& dataset = *outOfFold.dataset();
    const std::vector<double> logOdds = outOfFold.logOddsOf(request.symbol, task);
    std::vector<ReviewItem> items;
    for (const std::size_t row : dataset.labelledRowsOf(request.split)) {
        const Example& example = dataset.examples[row];
        if (request.symbol.kind == LabelKind::Intent && example.intent.empty()) continue;
        ReviewItem item{row, logOdds[row], outOfFold.on(row), request.symbol,
                        findTriggers(example.text, request.triggers)};
        const bool isPredicted = request.symbol.kind == LabelKind::Intent
                                     ? item.prediction.intent == request.symbol.name
                                     : logOdds[row] > 0;
        if ((!isPredicted && item.triggers.empty()) || request.symbol.isIn(example)) continue;
        if (request.symbol.kind == LabelKind::Function) {
            item.finding = percent(1 / (1 + std::exp(-logOdds[row]))) + " likely";
        }
        items.push_back(std::move(item));
    }
    rankByOdds(items);
    return items;
}

/// Why the program does not parse; empty if it does, or if there is none.
std::string parseErrorOf(const std::string& program) {
    try {
        if (!program.empty()) readProgram(program);
        return {};
    } catch (const ProgramError& error) {
        return error.what();
    }
}

std::vector<ReviewItem> labelErrors(const OutOfFoldPredictions& outOfFold, Split split,
                                    const Task& task) {
    std::vector<ReviewItem> items;
    const Dataset& dataset = *outOfFold.dataset();
    for (const std::size_t row : dataset.labelledRowsOf(split)) {
        task.throwIfStopped();
        if (std::string fault = parseErrorOf(dataset.examples[row].program); !fault.empty()) {
            items.push_back({.row = row, .logOdds = certain, .finding = std::move(fault)});
            continue;
        }
        const double logOdds = outOfFold.labelErrorScore(row);
        if (logOdds <= 0 || dataset.examples[row].intent == dataset.traits.outOfScope) continue;
        const OutOfFoldPrediction prediction = outOfFold.on(row);
        items.push_back({row, logOdds, prediction, {.name = prediction.intent}});
    }
    rankByOdds(items);
    return items;
}

}  // namespace

std::vector<ReviewItem> buildQueue(const OutOfFoldPredictions& outOfFold,
                                   const QueueRequest& request, const Task& task) {
    if (request.kind == QueueKind::Diluting) return diluting(outOfFold, request, task);
    return request.kind == QueueKind::Conflicts
               ? conflictQueue(*outOfFold.dataset(), request.split, task)
               : labelErrors(outOfFold, request.split, task);
}

}  // namespace tailscope
