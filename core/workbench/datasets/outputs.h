#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/formats/project_export.h"
#include "core/store/workspace.h"

// Writing files without destroying work.

namespace tailscope {

/// Throws InputError if writing there would replace a workspace, one of the `inputs`, or a review
/// sheet that has been filled in. With `force`, only the workspace in use is refused.
void checkOutput(Workspace& workspace, const std::filesystem::path& output,
                 const std::vector<std::filesystem::path>& inputs = {}, bool force = false);

struct ExportRequest {
    DatasetPtr dataset;
    WriteOptions options;
    std::filesystem::path output;
    bool force = false;
};

/// Checks and plans an export. Unless forced, it throws InputError if a row was changed both here
/// and in the files, or if a file would lose rows added to it since the import. Absent for a format
/// that does not edit existing files.
std::optional<ExportPlan> prepareExport(Workspace& workspace, const ExportRequest& request,
                                        const Task& task = {});

void writeExport(const ExportRequest& request, const std::optional<ExportPlan>& plan,
                 const Task& task = {});

}  // namespace tailscope
