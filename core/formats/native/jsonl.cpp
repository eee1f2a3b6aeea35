// Tailscope's own format: one JSON object a line, of which only "text" is required.

#include <ostream>

#include <nlohmann/json.hpp>

#include "core/formats/format.h"
#include "core/formats/native/json_rows.h"
#include "core/formats/native/native.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

bool detectJsonl(const Sniffer& input) {
    LineReader lines(input.file.text);
    // Comments are skipped here, so that the file is refused as bad JSON and not as a bad table.
    for (auto line = lines.next(); line && lines.number() < 50; line = lines.next()) {
        const std::string_view start = trimmed(line->substr(0, 200));
        if (start.empty() || start.starts_with("//") || start.starts_with('#') ||
            start.starts_with("```")) {
            continue;
        }
        return start.starts_with('{') && trimmed(start.substr(1)).find_first_of("\"'}") == 0;
    }
    return false;
}

bool detectMassive(const Sniffer& input) {
    return input.json()["annot_utt"].isString() && countLineEnds(input.json().raw()) == 0;
}

void readJsonl(const TextFile& file, Collector& rows) {
    readJsonLines(file, rows);
}

void write(const ExampleList& examples, std::ostream& output, const Task& task) {
    std::string line;
    const auto add = [&line](std::string_view key, std::string_view text) {
        line += key;
        if (text.empty()) {
            line += "null";
        } else {
            appendJsonString(line, text);
        }
    };
    writeEach(examples, task, [&](const Example& example) {
        line.clear();
        add(R"({"id": )", example.id);
        add(R"(, "text": )", example.text);
        add(R"(, "intent": )", example.intent);
        appendSlots(line += R"(, "slots": )", example);
        add(R"(, "split": )", nameOf(example.split));
        line.append(R"(, "count": )").append(std::to_string(example.count));
        add(R"(, "segment": )", nameOf(example.segment));
        appendContext(line += R"(, "context": )", example);
        add(R"(, "program": )", example.program);
        appendExtra(line += R"(, "extra": )", example.extra);
        output << (line += "}\n");
    });
}

}  // namespace

void readJsonLines(const TextFile& file, Collector& rows, void (*adapt)(Json&)) {
    rows.expect(file);
    JsonRowReader reader(rows);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        if (!line->starts_with('{') && trimmed(*line).empty()) continue;
        rows.moveTo(file, lines.number());
        checkRowSize(line->size());
        Json object = parseJson(*line);
        if (adapt != nullptr && object.is_object()) adapt(object);
        rows.add(reader.read(object));
    }
    checkChosenColumns(rows.report(), rows.options(), "key");
}

Format massiveFormat() {
    return {.info = {"massive", "MASSIVE", ".jsonl"},
            .isDialect = true,
            .detect = detectMassive,
            .read = readJsonl};
}

Format jsonlFormat() {
    return {.info = {"jsonl", "JSON Lines", ".jsonl", true},
            .detect = detectJsonl,
            .read = readJsonl,
            .write = write};
}

}  // namespace tailscope
