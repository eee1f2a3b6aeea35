// CSV and TSV, which differ only in their separator, and HWU's dialect of them.

#include "core/formats/imports.h"
#include "core/formats/tabular/table.h"

namespace tailscope {
namespace {

template <bool Tabs>
Match detect(const TextFile& file, const ReadOptions& options) {
    const auto layout = findTableLayout(file, anySeparator, options);
    // CSV takes what nothing else does, since its reader can say what a table would need.
    if (!layout) return Tabs ? Match::No : Match::Possible;
    if ((layout->separator == '\t') != Tabs) return Match::No;
    return layout->hasHeader && layout->knownColumns() > 1 ? Match::Certain : Match::Possible;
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

Match detectHwu(const TextFile& file, const ReadOptions& options) {
    return annotatedColumn(file, options) ? Match::Certain : Match::No;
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
