#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/workbench/cluster/slurm_settings.h"
#include "core/workbench/runs/run_records.h"

// What a study's tasks and its submitter share, in `X.tailscope.slurm/STUDY/`. A task never opens
// the workspace. Slurm soon forgets a finished job, so these files decide what is done.
//
//   study.json            its settings, its runs, and the arrays that were submitted
//   inputs/               the data, pretrained models and word vectors, as they were at submission
//   runs/ID.order         a run to train; then ID.result, or ID.error
//   models/               checkpoints, and the weights until they are collected
//   arrays/NAME.sh        what sbatch was given; NAME-TASK.log has each task's output

namespace tailscope {

struct JobRecord {
    struct Entry {
        std::string id;
        std::string title;
        bool isCollected = false;
        RunFiles files;           ///< File names in `inputs`.
        bool awaitsRoom = false;  ///< The queue was full, so the run is submitted later.
    };
    struct Array {
        std::string name;
        std::vector<std::string> runs;  ///< Run ids, by task index.
        std::string cluster;
    };

    std::string study;
    SlurmSettings slurm;
    std::vector<Entry> runs;
    std::vector<Array> arrays;  ///< Oldest first.
};

class JobFolder {
public:
    explicit JobFolder(const std::filesystem::path& path)
        : path_(std::filesystem::absolute(path)) {}
    JobFolder(const Workspace& workspace, const std::string& study);

    /// The workspace's job folders that have a study.json.
    static std::vector<JobFolder> allOf(const Workspace& workspace);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path inputs() const { return path_ / "inputs"; }
    [[nodiscard]] std::filesystem::path models() const { return path_ / "models"; }
    [[nodiscard]] std::filesystem::path data(const std::string& hash) const {
        return inputs() / (hash + ".data");
    }
    [[nodiscard]] std::filesystem::path order(const std::string& id) const {
        return ofRun(id, ".order");
    }
    [[nodiscard]] std::filesystem::path result(const std::string& id) const {
        return ofRun(id, ".result");
    }
    [[nodiscard]] std::filesystem::path error(const std::string& id) const {
        return ofRun(id, ".error");
    }
    /// Made when the run's task is first seen to have left the queue without a result.
    [[nodiscard]] std::filesystem::path gone(const std::string& id) const {
        return ofRun(id, ".gone");
    }
    [[nodiscard]] std::filesystem::path script(const std::string& array) const {
        return path_ / "arrays" / (array + ".sh");
    }
    [[nodiscard]] std::filesystem::path log(const std::string& array, std::size_t task) const;

    [[nodiscard]] bool hasRecord() const;
    /// Empty if there is none.
    [[nodiscard]] JobRecord record() const;
    /// The caller holds the folder's lock.
    void write(const JobRecord& record) const;

    /// Copies the run's inputs into the folder, and writes its .order file.
    [[nodiscard]] JobRecord::Entry stage(const ResolvedSpec& spec, const Dataset& dataset,
                                         bool keepWeights) const;

    /// The work of one task: trains the run, from its checkpoint if it has one, and writes its
    /// result. What it throws is also written as the run's error.
    void train(const std::string& id, const Task& task) const;

    /// Copies a result, with its weights, into the workspace.
    void collect(const std::string& id, Workspace& workspace) const;

    /// Removes a collected run's files, except its log.
    void clear(const std::string& id) const;

private:
    [[nodiscard]] std::filesystem::path ofRun(const std::string& id, const char* ending) const {
        return path_ / "runs" / (id + ending);
    }

    std::filesystem::path path_;
};

}  // namespace tailscope
