// CSV and TSV, which differ only in their separator.

#include "core/formats/table.h"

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
void read(const TextFile& file, Collector& rows) {
    const std::string_view separators = Tabs ? "\t" : anySeparator;
    const auto layout = findTableLayout(file, separators, rows.options());
    if (!layout) refuseTable(file, separators, rows.options());
    readTable(file, *layout, rows);
}

template <bool Tabs>
void write(const ExampleList& examples, std::ostream& output, const Task& task) {
    writeTable(examples, Tabs ? '\t' : ',', output, task);
}

}  // namespace

Format csvFormat() {
    return {.info = {"csv", "CSV table", ".csv", true},
            .detect = detect<false>,
            .read = read<false>,
            .write = write<false>};
}

Format tsvFormat() {
    return {.info = {"tsv", "Tab-separated table", ".tsv", true},
            .detect = detect<true>,
            .read = read<true>,
            .write = write<true>};
}

}  // namespace tailscope
