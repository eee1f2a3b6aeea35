#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

// Imports and exports. Each format is one entry of the table in formats.cpp.

namespace tailscope {

struct FormatInfo {
    std::string name;       ///< As `--format` takes it.
    std::string title;      ///< "CSV table".
    std::string extension;  ///< ".csv"; empty for a format that is a folder.
    bool exports = false;
};

std::vector<FormatInfo> formatTable();

/// An option that is left empty is detected from the files.
struct ReadOptions {
    std::optional<Split> split;
    std::string format;
    std::string encoding;
    std::string textColumn;
    std::string intentColumn;
    /// The columns of the other fields, by field: id, slots, split, count, segment, program or
    /// confidence. An empty name says that no column is that field.
    std::map<std::string, std::string> columns;
    /// The sheet of a workbook, or the language of a multilingual export.
    std::string part;
    std::string labelMap;  ///< As `LabelMap` takes it.
    /// The files hold predictions, so a predicted-intent column wins over a gold one. A row may
    /// have an id and no text; the spans of its slots then count code points, not bytes.
    bool predictions = false;
};

/// How one file, or one `seq.in` folder, was read.
struct SourceReport {
    std::filesystem::path path;
    std::string format;
    std::string encoding;
    std::size_t rows = 0;
    /// For formats with columns: their names, and the column that was used for each field.
    std::vector<std::string> columns;
    std::map<std::string, std::string> fields;
    /// If the source has several parts: the choices of `ReadOptions::part`, and the one that was
    /// read.
    std::vector<std::string> parts;
    std::string part;
};

struct ReadResult {
    std::vector<Example> examples;  ///< With ids only where the files give them.
    /// With `ReadOptions::predictions`, these two have an entry for each example. Otherwise they
    /// are empty.
    std::vector<std::optional<double>> confidences;
    std::vector<bool> declined;  ///< The model fell back, and the intent is its best guess.
    bool saysRoles = false;      ///< The format can annotate roles and groups.
    bool saysSlots = false;      ///< The format can annotate slots, even if no row has any.
    /// The predictions have no ids or texts, and match rows by position.
    bool byPosition = false;
    std::string extra;  ///< For `DatasetTraits::extra`.
    std::vector<SourceLines> lines;
    std::vector<SourceReport> sources;
};

/// Reads files and folders, all or nothing. Throws InputError naming the file, the line and the
/// fix. Whatever is skipped or altered is reported to `task.warn`.
ReadResult readExamples(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                        const Task& task = {});

/// The lines of a text file without their line ends.
std::vector<std::string> readLines(const std::filesystem::path& path,
                                   const std::string& encoding = {});

struct WriteOptions {
    std::string format;
    std::optional<Split> split;  ///< Default: all splits.
};

/// Writes in stored order, and warns of anything that the format cannot hold. The stream overload
/// throws InputError for a format that is a folder. Such a format gets a subfolder of `output` for
/// each split, or is written directly into `output` if `WriteOptions::split` is set.
void writeExamples(const Dataset& dataset, const WriteOptions& options, std::ostream& output,
                   const Task& task = {});
void writeExamples(const Dataset& dataset, const WriteOptions& options,
                   const std::filesystem::path& output, const Task& task = {});

}  // namespace tailscope
