// CSV and TSV, which differ only in their separator, and HWU's dialect of them.

#include "core/formats/format.h"
#include "core/formats/tabular/table_read.h"
#include "core/formats/tabular/table_write.h"

namespace tailscope {
namespace {

template <bool Tabs>
bool detect(const Sniffer& input) {
    return input.isClearlyTable() && (input.table()->separator == '\t') == Tabs;
}

template <bool Tabs>
void readCsv(const TextFile& file, Collector& rows) {
    const std::string_view separators = Tabs ? "\t" : anySeparator;
    const auto layout = findTableLayout(file, separators, rows.options());
    if (!layout) refuseTable(file, separators, rows.options());
    readTable(file, *layout, rows);
}

template <bool Tabs>
void write(const ExampleList& examples, std::ostream& output, const Task& task) {
    writeTable(examples, Tabs ? '\t' : ',', output, task);
}

/// The column whose text has its slots in brackets.
std::optional<std::string> annotatedColumn(const TextFile& file, const ReadOptions& options) {
    const std::string start = keyOf(std::string_view(file.text).substr(0, 4096));
    for (std::string name : {"answer_annotation", "annot_utt"}) {
        if (start.find(keyOf(name)) == std::string::npos || file.text.starts_with('{')) continue;
        const auto layout = findTableLayout(file, anySeparator,
                                            {.textColumn = name,
                                             .intentColumn = options.intentColumn,
                                             .predictions = options.predictions});
        if (layout && layout->knownColumns() > 1) return name;
    }
    return std::nullopt;
}

bool detectHwu(const Sniffer& input) {
    return annotatedColumn(input.file, input.options).has_value();
}

void readHwu(const TextFile& file, Collector& rows) {
    ReadOptions options = rows.options();
    const std::string annotated = annotatedColumn(file, options).value_or("answer_annotation");
    options.textColumn = chosenColumn(Field::Text, options).value_or(annotated);
    auto layout = findTableLayout(file, anySeparator, options);
    if (!layout) refuseTable(file, anySeparator, options);
    layout->bracketedSlots = true;
    if (keyOf(options.textColumn) == keyOf(annotated)) rows.expectSlots();
    readTable(file, *layout, rows);
}

}  // namespace

Format hwuFormat() {
    return {.info = {"hwu", "HWU table", ".csv"},
            .isDialect = true,
            .detect = detectHwu,
            .read = readHwu};
}

Format csvFormat() {
    return {.info = {"csv", "CSV table", ".csv", true},
            .detect = detect<false>,
            .read = readCsv<false>,
            .write = write<false>};
}

Format tsvFormat() {
    return {.info = {"tsv", "Tab-separated table", ".tsv", true},
            .detect = detect<true>,
            .read = readCsv<true>,
            .write = write<true>};
}

}  // namespace tailscope
