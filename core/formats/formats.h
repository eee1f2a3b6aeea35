#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

// Reading and writing people's files. Each format is one file in this folder and one row in the
// table in formats.cpp.

namespace tailscope {

struct FormatInfo {
    std::string name;       ///< As `--format` takes it.
    std::string title;      ///< "CSV table".
    std::string extension;  ///< ".csv"; empty for a format that is a folder.
    bool exports = false;
};

std::vector<FormatInfo> formatTable();

/// An empty option is found from the files.
struct ReadOptions {
    std::optional<Split> split;
    std::string format;
    std::string encoding;
    std::string textColumn;
    std::string intentColumn;
    /// The columns of the other fields, by field: id, slots, split, count, segment, program or
    /// confidence. An empty name says that no column is that field.
    std::map<std::string, std::string> columns;
    /// Of a workbook, its sheet; of an export in several languages, its language.
    std::string part;
    std::string labelMap;  ///< As `LabelMap` takes it.
    /// The files hold a model's answers: a predicted-intent column wins over a gold one. A row may
    /// have an id and no text; the spans of its slots then count code points, not bytes.
    bool predictions = false;
};

/// How one file, or one `seq.in` folder, was read.
struct SourceReport {
    std::filesystem::path path;
    std::string format;
    std::string encoding;
    std::size_t rows = 0;
    /// Only where columns can be chosen: their names, and by field the ones that were taken.
    std::vector<std::string> columns;
    std::map<std::string, std::string> fields;
    /// Only where there are several: the choices of `ReadOptions::part`, and the one that was read.
    std::vector<std::string> parts;
    std::string part;
};

struct ReadResult {
    std::vector<Example> examples;  ///< With ids only where the files give them.
    /// With `ReadOptions::predictions`, these two have one for each example; otherwise none.
    std::vector<std::optional<double>> confidences;
    std::vector<bool> declined;  ///< The model fell back, and the intent is its best guess.
    bool saysRoles = false;      ///< A slot with no role or group has none.
    bool saysSlots = false;      ///< A file has a place for slots, even if it leaves that empty.
    bool byPosition = false;     ///< The predictions have neither ids nor texts: one for each row.
    std::string extra;           ///< For `DatasetTraits::extra`.
    std::vector<SourceReport> sources;
};

/// Reads files and folders, all or nothing. Throws InputError naming the file, the line and the
/// mend. Whatever is skipped or altered is told to `task.warn`.
ReadResult readExamples(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                        const Task& task = {});

/// The lines of a text file without their line ends.
std::vector<std::string> readLines(const std::filesystem::path& path,
                                   const std::string& encoding = {});

struct WriteOptions {
    std::string format;
    std::optional<Split> split;  ///< All of them when absent.
};

/// Writes in stored order, and tells `task.warn` of anything that the format cannot hold. The
/// stream form throws InputError for a format that is a folder. Such a format gets a folder for
/// each split inside `output`, or with `WriteOptions::split` its files directly.
void writeExamples(const Dataset& dataset, const WriteOptions& options, std::ostream& output,
                   const Task& task = {});
void writeExamples(const Dataset& dataset, const WriteOptions& options,
                   const std::filesystem::path& output, const Task& task = {});

}  // namespace tailscope
