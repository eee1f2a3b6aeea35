#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "core/analysis/metrics/model_inspection.h"
#include "core/base/task.h"
#include "core/data/dataset.h"
#include "core/data/decision.h"
#include "core/store/run.h"

namespace tailscope {

class Connection;
struct Slice;

struct DatasetVersion {
    DatasetRef ref;
    std::string created;  ///< ISO 8601 in UTC.
    std::string note;     ///< How it was made: "Imported from train.csv".
    std::int64_t rows = 0;
    std::string hash;  ///< Of its content.

    bool operator==(const DatasetVersion&) const = default;
};

/// The latest version before `ref`. Its number need not be one less, as versions can be deleted.
std::optional<DatasetRef> versionBefore(const std::vector<DatasetVersion>& versions,
                                        const DatasetRef& ref);

/// One `.tailscope` file. An object is one SQLite connection: it is cheap to make, and each thread
/// makes its own. Every write is one transaction. The file is created by the first write; until
/// then the workspace reads as empty.
class Workspace {
public:
    /// Throws InputError for a file that is not a workspace, or is from a newer Tailscope.
    explicit Workspace(std::filesystem::path path);
    Workspace(Workspace&&) noexcept;
    Workspace& operator=(Workspace&&) noexcept;
    ~Workspace();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// `X.tailscope.models`, which need not exist.
    [[nodiscard]] std::filesystem::path modelsFolder() const;

    /// Creates `modelsFolder` if it is missing, with the workspace's permissions, and returns it.
    [[nodiscard]] std::filesystem::path makeModelsFolder() const;

    /// Every version of every data set, oldest first.
    std::vector<DatasetVersion> versions();

    /// The latest version of that name, if there is one.
    std::optional<DatasetRef> findDataset(const std::string& name);

    /// Fills in the version number. These three throw InputError for an unknown name or version.
    DatasetRef resolve(const DatasetRef& ref);
    DatasetPtr dataset(const DatasetRef& ref);
    DatasetTraits traits(const DatasetRef& ref);

    /// Stores `content` as the version after `parent`, or as the first of a new name when
    /// `parent.version` is 0. Rows with no id get one. Throws InputError if the name is invalid, or
    /// if `parent` is not the latest version, so that no one's edit is lost. In the same
    /// transaction, the `carriedOut` decisions are marked as applied, and earlier decisions are
    /// updated by `newIds`, which maps old row ids to new ones.
    DatasetPtr addVersion(const DatasetRef& parent, Dataset content, const std::string& note,
                          const Task& task = {}, const std::vector<Decision>& carriedOut = {},
                          const std::map<std::string, std::string>& newIds = {});

    /// Also removes their runs, and the rows that no other version has. Removing a data set's last
    /// version also removes its decisions, triggers and slices.
    void removeVersions(const std::vector<DatasetRef>& refs);

    /// A version's rows never change, but its traits may have to, to remove deleted text from them.
    void replaceTraits(const DatasetRef& ref, const DatasetTraits& traits);
    void removeDecisions(const std::vector<Decision>& decisions);

    /// Oldest first, without their curves.
    std::vector<Run> runs();

    std::optional<Run> findRun(const std::string& id);

    /// Takes an id or the start of one. Throws InputError unless that names exactly one run.
    Run run(std::string_view id);

    /// Replaces a run of the same id.
    Run addRun(Run run, const std::map<Split, std::vector<Prediction>>& predictions,
               const ModelInspection& analysis = {});

    /// Stores the run's title and remark.
    void relabelRun(const Run& run);
    void removeRuns(const std::vector<std::string>& ids);

    /// Clears the runs' `weights` fields. The caller must remove the files.
    void forgetWeights(const std::vector<std::string>& ids);

    /// Removes the backups that format upgrades made of the file.
    void removeBackups() const;

    /// Returns the file's free pages to the file system. `rewrite` also erases the remains of
    /// deleted rows that an earlier release left in its pages.
    void compact(bool rewrite = false);

    std::vector<Prediction> predictions(const std::string& runId, Split split);
    ModelInspection analysis(const std::string& runId);

    /// The decisions on all versions of a data set, applied or not, oldest first.
    std::vector<Decision> decisions(const std::string& dataset);

    /// Saves the decisions as one batch, which is undone together.
    void addDecisions(const std::string& dataset, const std::vector<Decision>& decisions);

    /// For decisions that change no row, and so need no version. Saves any that are not yet saved.
    void markApplied(const std::string& dataset, const std::vector<Decision>& decisions);

    /// The triggers that the user saved for a symbol; absent if none were saved.
    std::optional<std::vector<std::string>> savedTriggers(const std::string& dataset,
                                                          const std::string& symbol);

    /// Passing nullopt restores the suggested triggers.
    void saveTriggers(const std::string& dataset, const std::string& symbol,
                      const std::optional<std::vector<std::string>>& triggers);

    /// The slices that all versions of a data set share, sorted by name.
    std::vector<Slice> slices(const std::string& dataset);

    /// Replaces one of the same name.
    void saveSlice(const std::string& dataset, const Slice& slice);

    /// False if there is no such slice.
    bool removeSlice(const std::string& dataset, const std::string& name);

private:
    /// In the caller's transaction, inserts unsaved decisions and marks saved ones as applied.
    void writeDecisions(const std::string& dataset, const std::vector<Decision>& decisions,
                        bool applied);

    /// Finishes a migration that is flagged in the table `outdated`: the steps that SQL cannot do.
    void finishUpgrade();

    /// Null while the file does not exist.
    Connection* forReading();
    Connection& forWriting();

    std::filesystem::path path_;
    std::unique_ptr<Connection> connection_;
};

/// Throws InputError unless `name` can name a data set.
void checkDatasetName(std::string_view name);

/// Checks the file's header, and not its name.
bool isWorkspaceFile(const std::filesystem::path& path);

}  // namespace tailscope
