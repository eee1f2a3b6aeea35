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
    std::string note;     ///< How it came about: "Imported from train.csv".
    std::int64_t rows = 0;
    std::string hash;  ///< Of its content.

    bool operator==(const DatasetVersion&) const = default;
};

/// The nearest earlier version of that name, which need not be the number before.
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

    /// The same, made as private as the workspace if it is missing.
    [[nodiscard]] std::filesystem::path makeModelsFolder() const;

    /// Every version of every data set, oldest first.
    std::vector<DatasetVersion> versions();

    /// The latest version of that name, if there is one.
    std::optional<DatasetRef> findDataset(const std::string& name);

    /// With its version filled in. All three throw InputError for an unknown name or version.
    DatasetRef resolve(const DatasetRef& ref);
    DatasetPtr dataset(const DatasetRef& ref);
    DatasetTraits traits(const DatasetRef& ref);

    /// Stores `content` as the version after `parent`, or as the first of a new name when
    /// `parent.version` is 0. Rows with no id get one. Throws InputError if the name is not valid,
    /// or if `parent` is not the latest version, so that no one's edit is lost. The decisions that
    /// it `carriedOut` are marked as applied in the same transaction, and earlier decisions follow
    /// the rows whose ids have changed: `newIds` has each by its old id.
    DatasetPtr addVersion(const DatasetRef& parent, Dataset content, const std::string& note,
                          const Task& task = {}, const std::vector<Decision>& carriedOut = {},
                          const std::map<std::string, std::string>& newIds = {});

    /// With their runs, and with the rows that no other version has. The last version of a name
    /// takes its decisions, triggers and slices along.
    void removeVersions(const std::vector<DatasetRef>& refs);

    /// Only to take deleted text out of them, since a version's rows never change.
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

    void removeRuns(const std::vector<std::string>& ids);

    /// The runs then name no weights. Their files are the caller's to remove.
    void forgetWeights(const std::vector<std::string>& ids);

    /// The copies that upgrades made of the file.
    void removeBackups() const;

    /// Gives the file's free pages back to the file system. To `rewrite` the file also wipes what
    /// an earlier release left of deleted rows in its pages.
    void compact(bool rewrite = false);

    std::vector<Prediction> predictions(const std::string& runId, Split split);
    ModelInspection analysis(const std::string& runId);

    /// Of all the versions of a data set, applied or not, oldest first.
    std::vector<Decision> decisions(const std::string& dataset);

    /// As one batch.
    void addDecisions(const std::string& dataset, const std::vector<Decision>& decisions);

    /// For decisions that change no row, and so need no version. Saves any that are not yet saved.
    void markApplied(const std::string& dataset, const std::vector<Decision>& decisions);

    /// Deletes and returns `who`'s last batch that has not been applied, if there is one.
    std::vector<Decision> undoDecisions(const std::string& dataset, const std::string& who);

    /// A symbol's triggers as the user left them; absent if they never chose any.
    std::optional<std::vector<std::string>> savedTriggers(const std::string& dataset,
                                                          const std::string& symbol);

    /// Absent `triggers` goes back to the suggested ones.
    void saveTriggers(const std::string& dataset, const std::string& symbol,
                      const std::optional<std::vector<std::string>>& triggers);

    /// They belong to a data set's name. By their own names.
    std::vector<Slice> slices(const std::string& dataset);

    /// Replaces one of the same name.
    void saveSlice(const std::string& dataset, const Slice& slice);

    /// False if there is no such slice.
    bool removeSlice(const std::string& dataset, const std::string& name);

private:
    /// Inside a transaction. Inserts the decisions that have no key, and marks those that have.
    void writeDecisions(const std::string& dataset, const std::vector<Decision>& decisions,
                        bool applied);

    /// Works out what a migration left in the table `outdated`.
    void finishUpgrade();

    /// Null while the file does not exist.
    Connection* forReading();
    Connection& forWriting();

    std::filesystem::path path_;
    std::unique_ptr<Connection> connection_;
};

/// Throws InputError unless `name` can name a data set.
void checkDatasetName(std::string_view name);

/// By its header, whatever it is called.
bool isWorkspaceFile(const std::filesystem::path& path);

}  // namespace tailscope
