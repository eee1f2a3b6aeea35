#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/review/queues.h"
#include "core/data/decision.h"

// A queue as a CSV file that reviewers fill in with a spreadsheet.

namespace tailscope {

/// Share `number` of `of`, from 1.
struct SheetPart {
    int number = 1;
    int of = 1;

    /// From "1/3". Throws InputError.
    static SheetPart parse(std::string_view text);
};

/// What a sheet finds a row by. A spreadsheet may rewrite an id, and leaves this alone.
std::string sheetKeyOf(const Example& row);

/// A sentence for whoever fills in a sheet of this data.
std::string howToFillIn(const Dataset& dataset);

/// Rows are dealt out in turn, so each part gets its share of the suspicious ones. Returns how many
/// were written.
std::size_t writeSheet(const std::filesystem::path& file, const Dataset& dataset,
                       std::span<const ReviewItem> queue, SheetPart part = {});

/// The decisions in a filled-in sheet, by the file's name where the sheet names no reviewer.
/// `versionOf` loads the version that a row was exported from. `otherIntents` may be used beside
/// the data's own. Throws InputError naming the line.
std::vector<Decision> readSheet(const std::filesystem::path& file, const Dataset& latest,
                                const std::function<DatasetPtr(const DatasetRef&)>& versionOf,
                                const Task& task = {},
                                const std::vector<std::string>& otherIntents = {},
                                const std::string& encoding = {});

/// Whether the file is a sheet in which someone has written. Without its data set, a label that was
/// typed over cannot be seen.
bool isFilledSheet(const std::filesystem::path& file,
                   const std::function<DatasetPtr(const DatasetRef&)>& versionOf);

}  // namespace tailscope
