#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "core/analysis/probing/robustness.h"
#include "core/analysis/probing/word_importance.h"
#include "core/workbench/runs.h"

// The use cases that probe a trained model, or export it from its workspace.

namespace tailscope {

/// Whether a command's argument means a saved model, and not a run. Throws InputError for a path
/// with no folder there.
bool namesModelFolder(const std::string& runOrFolder);

struct Explanation {
    WordImportances shading;
    Triggers triggers;  ///< The predicted intent's triggers; empty for a saved model.
};

/// Finds the words that a model's prediction depends on. Several threads may use one at once.
class Explainer {
public:
    explicit Explainer(const std::filesystem::path& modelFolder);

    /// Throws InputError, saying why, when the run has no weights.
    Explainer(Workspace& workspace, const Run& run, DatasetPtr dataset = {}, const Task& task = {});

    [[nodiscard]] Explanation explain(const std::string& text, const Task& task = {}) const;

private:
    Predictor predictor_;
    std::filesystem::path workspace_;
    RunSpec spec_;
    std::shared_ptr<const WordIndex> words_;
};

/// Measured on the run's main split. Throws InputError, saying why, when it has no weights.
Robustness robustnessOf(Workspace& workspace, const Run& run, std::uint64_t seed = 1,
                        DatasetPtr dataset = {}, const Task& task = {});

/// A caveat on the robustness rates, or empty if there is none.
std::string cautionOnRobustness(const Run& run);

/// Why the run cannot be tried, or empty if it can.
std::string whyNoModel(const Workspace& workspace, const Run& run);

/// The address that trying the run sends text to; empty if the text stays on this machine.
std::string serverOf(const Run& run);

/// What `saveModel` wrote, in either format, or any Transformers classifier's folder.
Predictor loadSavedModel(const std::filesystem::path& folder, int threads = 0,
                         Precision precision = Precision::Fp32);

inline constexpr auto transformersFormat = "transformers";

/// Saves the run's model and threshold into a folder that needs neither the workspace nor the
/// network. Unless forced, the folder must be new or empty.
void saveModel(const Workspace& workspace, const Run& run, const std::filesystem::path& folder,
               bool force = false, const std::string& format = {});

}  // namespace tailscope
