#include "core/learn/review/build_queue.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/health.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

using Group = std::vector<ReviewItem>;

/// The log odds for a program that does not parse. It is finite because JSON has no infinity.
constexpr double certain = 100;

Rows labelledRows(const Dataset& dataset, Split split) {
    Rows rows = dataset.rowsOf(split);
    std::erase_if(rows,
                  [&dataset](std::size_t row) { return !dataset.examples[row].isLabelled(); });
    return rows;
}

void rank(std::vector<ReviewItem>& items) {
    std::ranges::stable_sort(items, std::greater(), &ReviewItem::logOdds);
}

std::vector<ReviewItem> diluting(const OutOfFoldPredictions& outOfFold, const QueueRequest& request,
                                 const Task& task) {
    const Dataset& dataset = *outOfFold.dataset();
    const std::vector<double> logOdds = outOfFold.logOddsOf(request.symbol, task);
    std::vector<ReviewItem> items;
    for (const std::size_t row : labelledRows(dataset, request.split)) {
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
    rank(items);
    return items;
}

/// Empty unless the rows have several intents.
Group intentConflict(const OutOfFoldPredictions& outOfFold, Rows rows) {
    const std::vector<Example>& examples = outOfFold.dataset()->examples;
    std::erase_if(rows, [&examples](std::size_t row) { return examples[row].intent.empty(); });
    Group group;
    for (const std::size_t row : rows) {
        const auto other = std::ranges::find_if(
            rows, [&](std::size_t each) { return examples[each].intent != examples[row].intent; });
        if (other == rows.end()) break;
        group.push_back({row,
                         outOfFold.labelErrorScore(row),
                         outOfFold.on(row),
                         {.name = examples[*other].intent}});
    }
    return group;
}

/// Empty unless the rows have several programs. No model scores programs, so vote counts rank them.
Group programConflict(const Dataset& dataset, const Rows& rows) {
    std::map<std::string, Rows> byProgram;
    for (const std::size_t row : rows)
        byProgram[canonical(dataset.examples[row].program)].push_back(row);
    if (byProgram.size() < 2) return {};
    auto sides = transformed(byProgram, [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(sides, std::greater(), &Rows::size);

    Group group;
    group.reserve(rows.size());
    for (const Rows& side : sides) {
        const Rows& other = sides[&side == sides.data() ? 1 : 0];
        const double odds = static_cast<double>(other.size()) / static_cast<double>(side.size());
        for (const std::size_t row : side) {
            group.push_back(
                {.row = row,
                 .logOdds = std::log(odds),
                 .finding = fmt::format("as in {} of {} rows", side.size(), rows.size()),
                 .rival = other.front()});
        }
    }
    return group;
}

/// Groups rows by dialogue context, since "yes" has a different program after each question.
std::map<std::string, Rows> programsByContext(const Dataset& dataset, const Rows& rows) {
    std::map<std::string, Rows> byContext;
    for (const std::size_t row : rows) {
        if (dataset.examples[row].program.empty()) continue;
        std::string context;
        for (const Turn& turn : dataset.examples[row].context) context += turn.text + '\n';
        byContext[context].push_back(row);
    }
    return byContext;
}

std::vector<ReviewItem> conflicts(const OutOfFoldPredictions& outOfFold, Split split) {
    const Dataset& dataset = *outOfFold.dataset();
    std::vector<Group> groups;
    // A row of another split is shown beside the training rows that it conflicts with.
    Rows rows = labelledRows(dataset, split);
    if (split != Split::Train)
        std::ranges::copy(labelledRows(dataset, Split::Train), std::back_inserter(rows));
    for (const Utterance& utterance : findConflicts(dataset, rows)) {
        if (dataset.examples[utterance.rows.front()].split != split) continue;
        groups.push_back(intentConflict(outOfFold, utterance.rows));
        if (!groups.back().empty()) continue;
        for (const auto& [context, turns] : programsByContext(dataset, utterance.rows))
            groups.push_back(programConflict(dataset, turns));
    }
    std::erase_if(groups, [](const Group& group) { return group.empty(); });
    std::ranges::for_each(groups, rank);
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.front().logOdds; });
    std::vector<ReviewItem> items;
    for (auto& group : groups) std::ranges::move(group, std::back_inserter(items));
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
    for (const std::size_t row : labelledRows(dataset, split)) {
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
    rank(items);
    return items;
}

}  // namespace

std::vector<ReviewItem> buildQueue(const OutOfFoldPredictions& outOfFold,
                                   const QueueRequest& request, const Task& task) {
    if (request.kind == QueueKind::Diluting) return diluting(outOfFold, request, task);
    return request.kind == QueueKind::Conflicts ? conflicts(outOfFold, request.split)
                                                : labelErrors(outOfFold, request.split, task);
}

}  // namespace tailscope
