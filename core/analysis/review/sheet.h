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

/// One reviewer's part of a queue: part `number` of `of`, counted from 1.
struct SheetPart {
    int number = 1;
    int of = 1;

    /// From "1/3". Throws InputError.
    static SheetPart parse(std::string_view text);
};

/// The key that identifies a row in a sheet. Spreadsheets may reformat an id, but not this key.
/// Its first letter tells whether the row of a log was picked for training.
std::string sheetKeyOf(const Example& row);
inline constexpr char keyOfTraining = 't';

/// A sentence for whoever fills in a sheet of this data.
std::string howToFillIn(const Dataset& dataset);

/// Rows are assigned to parts round-robin, so each part gets its share of the suspicious ones.
/// Returns the number of rows written.
std::size_t writeSheet(const std::filesystem::path& file, const Dataset& dataset,
                       std::span<const ReviewItem> queue, SheetPart part = {});

/// Reads the decisions in a filled-in sheet. The reviewer defaults to the file's name. `versionOf`
/// loads the version that a row was exported from. `otherIntents` are accepted in addition to the
/// data's own. Throws InputError naming the line.
std::vector<Decision> readSheet(const std::filesystem::path& file, const Dataset& latest,
                                const std::function<DatasetPtr(const DatasetRef&)>& versionOf,
                                const Task& task = {},
                                const std::vector<std::string>& otherIntents = {},
                                const std::string& encoding = {});

/// Whether the file is a sheet that someone has filled in. An overwritten label is detected only if
/// the sheet's data set can be loaded.
bool isFilledSheet(const std::filesystem::path& file,
                   const std::function<DatasetPtr(const DatasetRef&)>& versionOf);

}  // namespace tailscope
