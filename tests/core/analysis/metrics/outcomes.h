#pragma once

#include <string>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "tests/support/support.h"

namespace tailscope::test {

/// So many distinct test rows of the intent "right".
inline DatasetPtr numberedRows(std::size_t rows, std::int64_t count = 1) {
    std::vector<Example> examples;
    examples.reserve(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        examples.push_back(example("row " + std::to_string(row), "right", Split::Test, count));
    }
    return datasetOf(examples);
}

/// A run that is wrong on the rows from `first` up to `end`, and right on the rest.
inline EvaluationPtr wrongOn(const DatasetPtr& dataset, std::size_t first, std::size_t end) {
    std::vector<Prediction> predictions;
    for (const Example& gold : dataset->examples) {
        const bool wrong = first <= predictions.size() && predictions.size() < end;
        predictions.push_back({.id = gold.id, .intent = wrong ? "wrong" : gold.intent});
    }
    return evaluate(dataset, predictions);
}

/// A run that gives these answers, row by row.
inline EvaluationPtr answering(const DatasetPtr& dataset, const std::vector<Example>& answers) {
    std::vector<Prediction> predictions;
    predictions.reserve(answers.size());
    for (const Example& answer : answers) {
        predictions.push_back(
            {dataset->examples[predictions.size()].id, answer.intent, answer.slots});
    }
    return evaluate(dataset, predictions);
}

}  // namespace tailscope::test
