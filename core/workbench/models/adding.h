#pragma once

#include <optional>
#include <string>

#include "core/store/workspace.h"
#include "core/workbench/models/own_model.h"

// Adding a model that the user has in front of them, which is what allows it to run.

namespace tailscope {

struct NamedModel {
    std::string name;  ///< A classifier, or the path of a model file.
    std::optional<ModelDescription> description;
    bool isNew = false;  ///< The file has yet to be written.

    [[nodiscard]] bool trains() const { return description && !description->train.empty(); }
};

/// Says what `addOwnModel` will run or send: how many rows, and where.
std::string describePlan(const NamedModel& model, const Dataset& dataset);

/// Stores nothing. A model with a train command is trained first.
Reading tryOwnModel(const NamedModel& model, const DatasetPtr& dataset, const std::string& text,
                    const Task& task = {});

/// Writes and allows its file, and then trains it if it can be trained, or else scores it.
Run addOwnModel(Workspace& workspace, const NamedModel& model, const DatasetPtr& dataset,
                const Task& task = {});

}  // namespace tailscope
