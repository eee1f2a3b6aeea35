#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/triggers.h"
#include "core/analysis/metrics/evaluation.h"
#include "core/base/task.h"

namespace tailscope::ui {

/// A subset of a data set's rows, with a model's predictions if there are any.
struct Listing {
    DatasetPtr dataset;
    Rows rows;
    EvaluationPtr evaluation;  ///< May be null.
    Triggers triggers;         ///< Highlighted wherever they occur in a text.

    /// Null when the row was not predicted.
    [[nodiscard]] const Outcome* outcomeOf(std::size_t row) const;
};

Listing listAll(DatasetPtr dataset);

// Both overloads list wrong predictions first, and then sort by descending count.
Listing listOutcomes(const EvaluationPtr& evaluation, const std::vector<std::size_t>& outcomes);
Listing listOutcomes(const EvaluationPtr& evaluation, const RowFilter& filter);

enum class ExampleColumn : std::uint8_t { Result, Text, Intent, Confidence, Split, Segment, Count };

/// Which rows of a listing to show, and in what order. An absent filter lets every row through.
struct ListingQuery {
    std::string search;  ///< Matches the text, intent, program or a slot type, ignoring case.
    std::optional<Split> split;
    std::optional<Segment> segment;
    std::optional<std::string> intent;
    std::optional<bool> right;
    RowFilter only;  ///< An extra predicate, such as a slice.
    std::optional<ExampleColumn> sortBy;
    bool descending = false;
};

/// Whether the text, intent, program or a slot type has `folded` in it, ignoring case.
bool mentions(const Example& example, const std::string& folded);

Listing select(const Listing& source, const ListingQuery& query, const Task& task = {});

}  // namespace tailscope::ui
