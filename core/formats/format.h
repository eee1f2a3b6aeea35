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

// What a format's own file provides for its row of the table in formats.cpp.

namespace tailscope {

using ExampleList = std::vector<const Example*>;

/// An export in a format that gives the imported files back.
struct PatchRequest {
    std::string format;
    ExampleList rows;
    std::optional<Split> split;  ///< If only one was asked for.
    std::vector<KeptFile> kept;  ///< Of that split, in any format.
    bool toFolder = false;       ///< Otherwise the result is one file.
};

/// A format is one file or one folder, and sets only those functions.
struct Format {
    FormatInfo info;
    /// Its files would also pass for a more general format, so it is asked first.
    bool isDialect = false;

    bool (*detect)(const Sniffer&) = nullptr;
    void (*read)(const TextFile&, Collector&) = nullptr;
    void (*write)(const ExampleList&, std::ostream&, const Task&) = nullptr;

    /// The extensions of two files with one name, which are read as one: the utterances, then their
    /// labels. `read` gets the first, or for predictions the second.
    std::array<std::string_view, 2> pair;

    /// The names of the folder's files; the first is always there.
    std::vector<std::string_view> members;
    void (*readFolder)(const std::filesystem::path&, Collector&) = nullptr;
    /// In place of `members`: whether all of a folder or a workbook is one source of this format.
    bool (*ownsFolder)(FileTree&, const std::filesystem::path&) = nullptr;
    /// Writes the rows of one split.
    void (*writeFolder)(const ExampleList&, const std::filesystem::path&, const Task&) = nullptr;
    /// Warns of what the format cannot hold, once for a whole export.
    void (*warnOfDroppedFields)(const ExampleList&, const Task&) = nullptr;

    /// In place of `write`. The data set then keeps the text of each file that is read.
    std::vector<KeptFile> (*patch)(const PatchRequest&, const Task&) = nullptr;
};

Format cluFormat();
Format conllFormat();
Format csvFormat();
Format dialogflowFormat();
Format hwuFormat();
Format jsonFormat();
Format jsonlFormat();
Format luisFormat();
Format massiveFormat();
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

/// Tells `task.warn` what the export will lack.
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
