#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/formats/formats.h"

// An export in a Rasa format, over files that may have changed since the import. It is planned
// first, so that it can be shown or refused before anything is written.

namespace tailscope {

struct FileChange {
    std::filesystem::path path;
    std::optional<std::string>
        before;  ///< Its bytes when the plan was made; absent for a new file.
    std::string after;
};

struct ExportPlan {
    std::vector<FileChange> files;     ///< Only those that change.
    std::vector<std::string> changes;  ///< Descriptions of the changes to existing files.
    /// Rows that were changed both in the data set and in the files. The data set's version wins.
    std::vector<std::string> conflicts;
    /// Whether the output has the files that were imported, so that the edits were merged into
    /// them.
    bool isMerge = false;
};

/// Absent unless the format exports by editing the imported files. The data set's edits are applied
/// to the files' current content. In a project, a renamed or merged intent is also renamed in the
/// domain, the rules and the stories.
std::optional<ExportPlan> planExport(const Dataset& dataset, const WriteOptions& options,
                                     const std::filesystem::path& output, const Task& task = {});

/// Throws InputError, and writes nothing, if a file has changed since the plan was made.
void writePlan(const ExportPlan& plan);

/// The kept files of `DatasetTraits::extra`, without the examples whose text is not among `texts`.
std::string keepOnlyTexts(const std::string& extra, const std::unordered_set<std::string>& texts);

}  // namespace tailscope
