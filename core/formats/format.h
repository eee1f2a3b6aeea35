#pragma once

#include <array>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/collector.h"
#include "core/formats/kept_files.h"
#include "core/formats/sniffer.h"

// The format registry. Each format's file provides one entry of the table in formats.cpp.

namespace tailscope {

using ExampleList = std::vector<const Example*>;

/// A request to export by editing the files that were imported.
struct PatchRequest {
    std::string format;
    ExampleList rows;
    std::optional<Split> split;  ///< Absent for all splits.
    std::vector<KeptFile> kept;  ///< The split's files, in any format.
    bool toFolder = false;       ///< Otherwise the result is one file.
};

/// A format is either a file or a folder, and sets only the functions for that kind.
struct Format {
    FormatInfo info;
    /// A dialect's files also match a more general format, so dialects are tried first.
    bool isDialect = false;

    bool (*detect)(const Sniffer&) = nullptr;
    void (*read)(const TextFile&, Collector&) = nullptr;
    void (*write)(const ExampleList&, std::ostream&, const Task&) = nullptr;

    /// The extensions of two files with the same stem that are read together: the utterances and
    /// their labels. `read` gets the first, or the second for predictions.
    std::array<std::string_view, 2> pair;

    /// The names of the folder's files; the first is always there.
    std::vector<std::string_view> members;
    void (*readFolder)(const std::filesystem::path&, Collector&) = nullptr;
    /// An alternative to `members`: whether a whole folder or workbook is one source of this
    /// format.
    bool (*ownsFolder)(FileTree&, const std::filesystem::path&) = nullptr;
    /// Writes the rows of one split.
    void (*writeFolder)(const ExampleList&, const std::filesystem::path&, const Task&) = nullptr;
    /// Warns of what the format cannot hold, once for a whole export.
    void (*warnOfDroppedFields)(const ExampleList&, const Task&) = nullptr;

    /// An alternative to `write`. The data set then keeps the text of each imported file.
    std::vector<KeptFile> (*patch)(const PatchRequest&, const Task&) = nullptr;
};

Format alexaFormat();
Format cluFormat();
Format conllFormat();
Format csvFormat();
Format dialogflowCxFormat();
Format dialogflowFormat();
Format hwuFormat();
Format jsonFormat();
Format jsonlFormat();
Format lexFormat();
Format luisFormat();
Format massiveFormat();
Format parquetFormat();
Format rasaJsonFormat();
Format rasaResultsFormat();
Format rasaYamlFormat();
Format seqFormat();
Format smcalflowFormat();
Format snipsFormat();
Format topFormat();
Format tsvFormat();
Format watsonFormat();
Format xlsxFormat();

/// Whether the start of some JSON has a key for utterances, or a list of pairs. A file of settings
/// has neither.
bool jsonMayHoldRows(const TextFile& file, const ReadOptions& options);

/// The format that claims the file, or null if none does.
const Format* detectFormat(const Sniffer& input);

/// Throws InputError for a name that is unknown, or of a format that is only read.
const Format& exportFormat(const std::string& name);

/// Also warns of the fields that the export will drop.
PatchRequest patchRequest(const Dataset& dataset, const Format& format, std::optional<Split> split,
                          const Task& task);

/// `readExamples`, from any tree of files.
ReadResult readExamples(FileTree& files, const std::vector<std::filesystem::path>& paths,
                        const ReadOptions& options, const Task& task = {});

/// Calls `write` for each example, with progress.
template <typename Write>
void writeEach(const ExampleList& examples, const Task& task, const Write& write) {
    for (std::size_t row = 0; row < examples.size(); ++row) {
        if (row % 4096 == 0) {
            task.advance("Writing",
                         static_cast<double>(row) / static_cast<double>(examples.size()));
        }
        write(*examples[row]);
    }
}

}  // namespace tailscope
