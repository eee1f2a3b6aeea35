#include <charconv>
#include <fmt/format.h>
#include <ostream>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/programs.h"
#include "core/analysis/review/sheet.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/marked_text.h"
#include "core/io/table/delimited.h"

namespace tailscope {
namespace {

struct Field {
    std::string column;
    std::string value;
};

/// Which groups of columns a sheet has.
struct Layout {
    bool intents = true;
    bool programs = false;
};

std::string contextOf(const Example& row) {
    const auto lineOf = [](const Turn& turn) { return turn.speaker + ": " + turn.text; };
    return joined(transformed(row.context, lineOf), "\n");
}

std::string triggersOf(const Example& row, const ReviewItem& item) {
    const auto textOf = [&row](Span span) { return std::string(span.of(row.text)); };
    return joined(transformed(item.triggers, textOf), " ");
}

std::vector<Field> fieldsOf(const Example& row, const ReviewItem& item, const DatasetRef& version,
                            Layout layout) {
    std::vector<Field> fields{{"id", row.id}};
    if (layout.programs) fields.push_back({"context", contextOf(row)});
    fields.push_back({"text", withSlotsMarked(row.text, row.slots)});
    if (layout.intents) {
        const double confidence = item.prediction.confidence;
        fields.insert(
            fields.end(),
            {{"intent", row.intent},
             {"model_says", item.prediction.intent},
             {"confidence", confidence > 0 ? fmt::format("{:.0f}%", 100 * confidence) : ""}});
    }
    if (layout.programs) {
        // A sheet is shared without the command that made it, so it must name the function.
        const bool ofFunction = item.alternative.kind == LabelKind::Function;
        fields.insert(fields.end(), {{"program", row.program},
                                     {"finding", (ofFunction ? item.alternative.name + ": " : "") +
                                                     item.finding}});
    }
    fields.insert(fields.end(), {{"triggers", triggersOf(row, item)},
                                 {"decision", ""},
                                 {"new_text", ""},
                                 {"reviewer", ""},
                                 {"split", std::string(nameOf(row.split))},
                                 {"version", version.toString()},
                                 {"key", sheetKeyOf(row)}});
    if (isForTraining(row)) fields.back().value.front() = keyOfTraining;
    return fields;
}

void writeRecord(std::ostream& output, const std::vector<Field>& fields,
                 std::string Field::* part) {
    std::string line;
    for (const Field& field : fields) {
        if (&field != fields.data()) line += ',';
        appendCell(line, field.*part, ',');
    }
    output << line << "\r\n";
}

}  // namespace

SheetPart SheetPart::parse(std::string_view text) {
    SheetPart part{0, 0};
    const char* end = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` gives the size.
    const char* slash = std::from_chars(text.data(), end, part.number).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, part.of).ptr != end ||
        part.number < 1 || part.number > part.of) {
        throw InputError(
            fmt::format("'{}' is not a part. Write 1/3 for the first of three.", text));
    }
    return part;
}

std::string sheetKeyOf(const Example& row) {
    return fmt::format("k{:016x}", stableHash(row.id));
}

std::string howToFillIn(const Dataset& dataset) {
    return hasOnlyPrograms(dataset)
               ? "Under decision, write keep or remove, or correct the program in its cell."
               : "Under decision, write keep, remove or the right intent.";
}

std::size_t writeSheet(const std::filesystem::path& file, const Dataset& dataset,
                       std::span<const ReviewItem> queue, SheetPart part) {
    const Layout layout{.intents = !hasOnlyPrograms(dataset), .programs = dataset.hasPrograms()};
    std::size_t written = 0;
    writeFile(file, [&](std::ostream& output) {
        output << "\xef\xbb\xbf";  // Without a byte order mark, Excel reads UTF-8 as Windows-1252.
        writeRecord(output, fieldsOf({}, {}, {}, layout), &Field::column);
        for (std::size_t at = part.number - 1; at < queue.size(); at += part.of, ++written) {
            const ReviewItem& item = queue[at];
            writeRecord(output, fieldsOf(dataset.examples[item.row], item, dataset.ref, layout),
                        &Field::value);
        }
    });
    return written;
}

}  // namespace tailscope
