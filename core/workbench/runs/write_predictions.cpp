#include <ostream>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/formats/native/native.h"
#include "core/workbench/runs/predictions.h"

namespace tailscope {
namespace {

Example rowOf(const Evaluation& evaluation, const Outcome& outcome) {
    const Example& gold = evaluation.gold(outcome);
    const Prediction& answer = outcome.guess();
    return {.id = gold.id,
            .text = gold.text,
            .intent = answer.intent,
            .slots = answer.slots,
            .split = gold.split,
            .program = answer.program};
}

/// A table writes the members of `extra` as columns.
Dataset asDataset(const Evaluation& evaluation, const std::string& format, const Task& task) {
    const bool isTable = format == "csv" || format == "tsv" || format == "parquet";
    if (!isTable && hasConfidences(evaluation))
        task.warn(
            "This format has no place for confidences. jsonl, csv, tsv and parquet keep them.");
    Dataset dataset{.ref = evaluation.dataset->ref};
    dataset.examples.reserve(evaluation.outcomes.size());
    for (const Outcome& outcome : evaluation.outcomes) {
        if (outcome.prediction.missing) continue;
        Example& row = dataset.examples.emplace_back(rowOf(evaluation, outcome));
        if (!isTable && outcome.prediction.declined) row.intent.clear();
        Json columns;
        if (const auto confidence = outcome.prediction.confidence)
            columns["confidence"] = Json(*confidence).dump();
        if (outcome.prediction.declined) columns["declined"] = "true";
        if (isTable && !columns.is_null()) row.extra = columns.dump();
    }
    return dataset;
}

void writeLines(const Evaluation& evaluation, std::ostream& output) {
    for (const Outcome& outcome : evaluation.outcomes) {
        if (outcome.prediction.missing) continue;
        const Example row = rowOf(evaluation, outcome);
        Json line{{"id", row.id}, {"text", row.text}};
        line[evaluation.ofPrograms ? "program" : "intent"] =
            evaluation.ofPrograms ? row.program : row.intent;
        if (evaluation.hasSlots) {
            std::string slots;
            appendSlots(slots, row);
            line["slots"] = readJson(slots);
        }
        if (outcome.prediction.confidence) line["confidence"] = *outcome.prediction.confidence;
        if (outcome.prediction.declined) line["declined"] = true;
        output << line.dump() << '\n';
    }
}

}  // namespace

void writePredictions(const Evaluation& evaluation, const std::string& format, std::ostream& output,
                      const Task& task) {
    if (format == "jsonl") {
        writeLines(evaluation, output);
    } else {
        writeExamples(asDataset(evaluation, format, task), {format}, output, task);
    }
}

void writePredictions(const Evaluation& evaluation, const std::string& format,
                      const std::filesystem::path& output, const Task& task) {
    if (format == "jsonl") {
        writeFile(output, [&evaluation](std::ostream& stream) { writeLines(evaluation, stream); });
    } else {
        const Dataset dataset = asDataset(evaluation, format, task);
        writeExamples(dataset, {format, dataset.examples.at(0).split}, output, task);
    }
}

}  // namespace tailscope
