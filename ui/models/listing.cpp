#include "ui/models/listing.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/program/reader.h"

namespace tailscope::ui {
namespace {

bool passes(const Listing& source, std::size_t row, const ListingQuery& query) {
    const Example& example = source.dataset->examples[row];
    if (query.split && example.split != *query.split) return false;
    if (query.segment && example.segment != *query.segment) return false;
    if (query.intent && example.intent != *query.intent &&
        !hasFunction(example.program, *query.intent))
        return false;
    if (query.only && !query.only(example)) return false;
    if (!query.right) return true;
    const Outcome* outcome = source.outcomeOf(row);
    return outcome != nullptr && outcome->right == *query.right;
}

using SortKey = std::pair<double, std::string>;

SortKey keyOf(const Listing& source, std::size_t row, ExampleColumn column) {
    const Example& example = source.dataset->examples[row];
    const Outcome* outcome = source.outcomeOf(row);
    switch (column) {
        case ExampleColumn::Result: return {outcome != nullptr && outcome->right ? 1.0 : 0.0, {}};
        case ExampleColumn::Text: return {0, foldCase(example.text)};
        case ExampleColumn::Intent: return {0, example.intent + example.program};
        case ExampleColumn::Confidence:
            return {outcome != nullptr ? outcome->prediction.confidence.value_or(-1) : -1, {}};
        case ExampleColumn::Split: return {static_cast<double>(example.split), {}};
        case ExampleColumn::Segment: return {static_cast<double>(example.segment), {}};
        case ExampleColumn::Count: break;
    }
    return {static_cast<double>(example.count), {}};
}

}  // namespace

const Outcome* Listing::outcomeOf(std::size_t row) const {
    if (!evaluation) return nullptr;
    const auto found = std::ranges::lower_bound(evaluation->outcomes, row, {}, &Outcome::row);
    return found != evaluation->outcomes.end() && found->row == row ? &*found : nullptr;
}

Listing listAll(DatasetPtr dataset) {
    Rows rows(dataset->examples.size());
    std::iota(rows.begin(), rows.end(), 0);
    return {std::move(dataset), std::move(rows)};
}

Listing listOutcomes(const EvaluationPtr& evaluation, const std::vector<std::size_t>& outcomes) {
    std::vector<std::size_t> order = outcomes;
    std::ranges::stable_sort(order, {}, [&evaluation](std::size_t at) {
        const Outcome& outcome = evaluation->outcomes[at];
        return std::pair(outcome.right, -evaluation->gold(outcome).count);
    });
    for (std::size_t& at : order) at = evaluation->outcomes[at].row;
    return {evaluation->dataset, std::move(order), evaluation};
}

Listing listOutcomes(const EvaluationPtr& evaluation, const RowFilter& filter) {
    std::vector<std::size_t> outcomes;
    for (std::size_t at = 0; at < evaluation->outcomes.size(); ++at) {
        if (filter(evaluation->gold(evaluation->outcomes[at]))) outcomes.push_back(at);
    }
    return listOutcomes(evaluation, outcomes);
}

Listing select(const Listing& source, const ListingQuery& query, const Task& task) {
    Listing shown{
        .dataset = source.dataset, .evaluation = source.evaluation, .triggers = source.triggers};
    const std::string search = foldCase(trimmed(query.search));
    for (const std::size_t row : source.rows) {
        task.throwIfStopped();
        if (passes(source, row, query) &&
            (search.empty() || mentions(source.dataset->examples[row], search))) {
            shown.rows.push_back(row);
        }
    }
    if (!query.sortBy) return shown;

    std::vector<SortKey> keys(shown.rows.empty() ? 0 : source.dataset->examples.size());
    for (const std::size_t row : shown.rows) keys[row] = keyOf(source, row, *query.sortBy);
    task.throwIfStopped();
    std::ranges::stable_sort(shown.rows, [&](std::size_t left, std::size_t right) {
        return query.descending ? keys[right] < keys[left] : keys[left] < keys[right];
    });
    return shown;
}

bool mentions(const Example& example, const std::string& folded) {
    const auto has = [&folded](const std::string& text) {
        return foldCase(text).find(folded) != std::string::npos;
    };
    return has(example.text) || has(example.intent) || has(example.program) ||
           std::ranges::any_of(example.slots, has, &Slot::label);
}

}  // namespace tailscope::ui
