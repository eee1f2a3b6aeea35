#include "core/workbench/cluster/cluster_studies.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "core/base/files.h"
#include "core/base/folder_lock.h"
#include "core/base/process.h"
#include "core/base/ranges.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/workbench/cluster/job_folder.h"
#include "core/workbench/cluster/slurm.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

JobFolder findFolder(const Workspace& workspace, const std::string& name) {
    JobFolder folder(workspace, name);
    if (folder.hasRecord()) return folder;
    const std::vector<std::string> names = clusterStudies(workspace);
    throw InputError(names.empty() ? "No study has been submitted from this workspace. `study "
                                     "FILE.yaml --slurm` submits one."
                                   : unknownChoice("study", name, names));
}

std::string lastLineOf(const fs::path& log) {
    if (!fs::exists(log)) return "It was cancelled, or lost, before it began.";
    std::string text = readFile(log);
    text.erase(text.find_last_not_of('\n') + 1);
    const std::string line = text.substr(text.rfind('\n') + 1);
    return "It was killed." + (line.empty() ? "" : " Its log ends: " + line);
}

/// On a network disk, a file that one node writes can take a minute to appear on another.
bool mayStillAppear(const JobFolder& folder, const std::string& id) {
    if (!fs::exists(folder.gone(id))) writeFile(folder.gone(id), "");
    return fs::file_time_type::clock::now() - fs::last_write_time(folder.gone(id)) <
           std::chrono::seconds(60);
}

/// With `patience`, or on a network disk, a task that left no result fails only after a delay.
ClusterStudy statusOf(const JobFolder& folder, const JobRecord& record, bool patience = false) {
    std::map<std::string, std::pair<const JobRecord::Array*, std::size_t>> lastTasks;
    for (const JobRecord::Array& array : record.arrays) {
        for (std::size_t at = 0; at < array.runs.size(); ++at)
            lastTasks[array.runs[at]] = {&array, at};
    }
    // Reads the queue before the files, so that a task that ends in between has its result.
    std::set<std::string> clusters;
    std::map<std::pair<std::string, std::size_t>, slurm::QueuedTask> queue;
    for (const JobRecord::Entry& entry : record.runs) {
        const JobRecord::Array* array = lastTasks[entry.id].first;
        if (entry.isCollected || array == nullptr || !clusters.insert(array->cluster).second)
            continue;
        for (slurm::QueuedTask& task : slurm::queue(array->cluster))
            queue[{task.name, task.index}] = task;
    }

    ClusterStudy study{record.study};
    for (const JobRecord::Entry& entry : record.runs) {
        ClusterRun& run = study.runs.emplace_back(entry.id, entry.title);
        const auto [array, index] = lastTasks[entry.id];
        if (array != nullptr) run.log = folder.log(array->name, index);
        const auto queued = array == nullptr ? queue.end() : queue.find({array->name, index});
        if (entry.isCollected) {
            run.state = ClusterState::Collected;
        } else if (fs::exists(folder.result(run.id))) {
            run.state = ClusterState::Finished;
        } else if (queued != queue.end()) {
            run.state = queued->second.isRunning ? ClusterState::Running : ClusterState::Queued;
            run.job = fmt::format("{}_{}", queued->second.job, index);
            run.cluster = array->cluster;
            run.detail = queued->second.reason;
        } else if (entry.awaitsRoom) {
            run.state = ClusterState::Queued;
            run.detail =
                "The cluster takes no more jobs for now. Collecting submits the next wave.";
        } else if (fs::exists(folder.error(run.id))) {
            run.detail = readFile(folder.error(run.id));
        } else if (array == nullptr) {
            run.detail = "It was not submitted.";
        } else if ((patience || isOnNetwork(folder.path())) && mayStillAppear(folder, run.id)) {
            run.state = ClusterState::Running;
            run.detail = "It has ended, and its result has a minute to appear.";
        } else {
            run.detail = lastLineOf(run.log);
        }
    }
    return study;
}

/// The job ids of the study's queued or running arrays, by cluster.
std::map<std::string, std::vector<std::string>> jobsOf(const ClusterStudy& study) {
    std::map<std::string, std::vector<std::string>> jobs;
    for (const ClusterRun& run : study.runs) {
        const std::string number = run.job.substr(0, run.job.find('_'));
        if (!number.empty() && std::ranges::count(jobs[run.cluster], number) == 0)
            jobs[run.cluster].push_back(number);
    }
    return jobs;
}

std::string scriptOf(const JobFolder& folder, const SlurmSettings& settings,
                     const std::vector<std::string>& runs) {
    const fs::path beside = fs::read_symlink("/proc/self/exe").replace_filename("tailscope");
    const fs::path program = fs::exists(beside) ? beside : beside.filename();
    return fmt::format(
        "#!/bin/bash\n{}\nruns=({})\nexport HF_HUB_OFFLINE=1\n"
        "exec {} slurm task {} \"${{runs[$SLURM_ARRAY_TASK_ID]}}\"\n",
        joined(settings.setup, "\n"), joined(runs, " "), forShell(program),
        forShell(folder.path()));
}

/// Submits as many of `runs` as the cluster accepts, and marks the others `awaitsRoom`. The caller
/// holds the folder's lock.
void submitWave(const JobFolder& folder, JobRecord record, const ClusterStudy& status,
                std::span<const std::string> runs, const Task& task) {
    const SlurmSettings& settings = record.slurm;
    const auto mark = [&record](std::span<const std::string> ids, bool awaitsRoom) {
        const std::set<std::string> marked(ids.begin(), ids.end());
        for (JobRecord::Entry& entry : record.runs) {
            if (marked.contains(entry.id)) entry.awaitsRoom = awaitsRoom;
        }
    };
    std::size_t limit =
        settings.arrayLimit > 0 ? settings.arrayLimit : slurm::arrayLimit(settings.clusters());
    // A throttle limits one array, so throttled arrays are chained. That works only on one cluster.
    std::pair<std::string, std::vector<std::string>> before;
    if (const auto jobs = jobsOf(status); settings.throttle > 0 && !jobs.empty())
        before = *jobs.begin();
    mark(runs, false);
    for (const std::size_t total = runs.size(); !runs.empty() && limit > 0;) {
        task.advance("Submitting",
                     1 - static_cast<double>(runs.size()) / static_cast<double>(total));
        const auto part = runs.first(std::min(limit, runs.size()));
        JobRecord::Array& array = record.arrays.emplace_back(
            fmt::format("{}-{:08x}", folder.path().filename().string(), std::random_device()()),
            std::vector(part.begin(), part.end()), settings.clusters());
        const fs::path script = folder.script(array.name);
        writeFile(script, scriptOf(folder, settings, array.runs));
        for (const std::string& id : part) {
            fs::remove(folder.gone(id));
            fs::remove(folder.error(id));
        }
        folder.write(record);  // Before submitting, so that no queued job is ever unrecorded.
        try {
            const slurm::Job job = slurm::submit(
                {array.name, script, "%x-%a.log", part.size(), before.second, before.first},
                settings);
            if (!job.cluster.empty()) array.cluster = job.cluster;
            if (settings.throttle > 0) before = {job.cluster, {job.number}};
            runs = runs.subspan(part.size());
        } catch (const Error& error) {
            record.arrays.pop_back();
            fs::remove(script);
            folder.write(record);
            if (dynamic_cast<const slurm::QueueFull*>(&error) == nullptr) throw;
            limit = part.size() / 2;
            // With no job of this user's in the queue, waiting would make no room.
            if (limit == 0 && runs.size() == total && slurm::queue(settings.clusters()).empty())
                throw;
        }
    }
    mark(runs, true);
    folder.write(record);
}

/// Submits the held-back runs, and with `failedToo` the failed ones. Returns their number.
std::int64_t submitOpen(const JobFolder& folder, const JobRecord& record, bool failedToo,
                        const Task& task) {
    const ClusterStudy status = statusOf(folder, record);
    std::vector<std::string> runs;
    for (std::size_t at = 0; at < record.runs.size(); ++at) {
        if (record.runs[at].awaitsRoom ||
            (failedToo && status.runs[at].state == ClusterState::Failed))
            runs.push_back(record.runs[at].id);
    }
    if (!runs.empty()) submitWave(folder, record, status, runs, task);
    return std::ssize(runs);
}

}  // namespace

std::string_view nameOf(ClusterState state) {
    constexpr std::array<std::string_view, 5> names{"queued", "running", "finished", "collected",
                                                    "failed"};
    return names.at(static_cast<std::size_t>(state));
}

std::int64_t ClusterStudy::count(ClusterState state) const {
    return std::ranges::count(runs, state, &ClusterRun::state);
}

std::string ClusterStudy::summary() const {
    std::vector<std::string> parts;
    for (const ClusterState state : allClusterStates) {
        if (count(state) > 0)
            parts.push_back(fmt::format("{} {}", withCommas(count(state)), nameOf(state)));
    }
    return parts.empty() ? "nothing was left to train" : listed(parts);
}

std::vector<std::string> clusterStudies(const Workspace& workspace) {
    return transformed(JobFolder::allOf(workspace),
                       [](const JobFolder& folder) { return folder.record().study; });
}

ClusterStudy submitStudy(Workspace& workspace, const Study& study, const Task& task) {
    // Fails early if the cluster cannot be reached.
    slurm::queue(study.slurm.clusters());
    const JobFolder folder(workspace, study.name);
    if (folder.hasRecord()) collectStudy(workspace, study.name, task);
    StudyPlan plan = planStudy(workspace, study, task, RunLocation::Cluster);
    fetchEncoders(plan, task);

    createFolderLike(folder.path().parent_path(), workspace.path());
    const FolderLock lock(folder.path(), task);
    JobRecord record = folder.record();
    record.study = study.name;
    record.slurm = study.slurm;
    // A failed run is staged again if the study still has it, and otherwise dropped.
    const ClusterStudy before = statusOf(folder, record);
    std::set<std::string> underWay;
    for (const ClusterRun& run : before.runs) {
        const bool isWanted = std::ranges::any_of(
            plan.runs, [&run](const StudyRun& each) { return each.id == run.id && !each.run; });
        if (run.state == ClusterState::Failed ||
            (run.state == ClusterState::Collected && isWanted)) {
            std::erase_if(record.runs, [&run](const auto& entry) { return entry.id == run.id; });
        } else {
            underWay.insert(run.id);
        }
    }
    double done = 0;
    for (const StudyRun& run : plan.runs) {
        task.advance("Staging the data and the models",
                     done++ / static_cast<double>(plan.runs.size()));
        if (!run.error.empty()) {
            task.warn(fmt::format("{} is left out. {}", run.title, run.error));
        } else if (!run.run && !underWay.contains(run.id)) {
            record.runs.push_back(folder.stage(run.spec, *plan.dataset, plan.keepWeights));
        }
    }
    folder.write(record);
    submitOpen(folder, record, true, task);
    return statusOf(folder, folder.record());
}

ClusterStudy statusOf(const Workspace& workspace, const std::string& name) {
    const JobFolder folder = findFolder(workspace, name);
    return statusOf(folder, folder.record());
}

void cancelStudy(const Workspace& workspace, const std::string& name) {
    const JobFolder folder = findFolder(workspace, name);
    const FolderLock lock(folder.path(), {});
    JobRecord record = folder.record();
    const ClusterStudy study = statusOf(folder, record);
    for (const auto& [cluster, jobs] : jobsOf(study)) slurm::cancel(jobs, cluster);
    for (JobRecord::Entry& entry : record.runs) entry.awaitsRoom = false;
    folder.write(record);
    for (const ClusterRun& run : study.runs) {
        if (run.state == ClusterState::Queued)
            writeFile(folder.error(run.id), "It was cancelled before it began.");
    }
}

std::int64_t collectStudy(Workspace& workspace, const std::string& name, const Task& task) {
    const JobFolder folder = findFolder(workspace, name);
    const FolderLock lock(folder.path(), task);
    JobRecord record = folder.record();
    std::int64_t collected = 0;
    double done = 0;
    for (JobRecord::Entry& entry : record.runs) {
        task.advance("Collecting", done++ / static_cast<double>(record.runs.size()));
        if (entry.isCollected || !fs::exists(folder.result(entry.id))) continue;
        try {
            folder.collect(entry.id, workspace);
        } catch (const Error& error) {
            task.warn(fmt::format("{} is not collected. {}", entry.title, error.what()));
            continue;
        }
        entry.isCollected = true;
        folder.write(record);
        folder.clear(entry.id);
        ++collected;
    }
    if (std::ranges::all_of(record.runs, &JobRecord::Entry::isCollected)) {
        fs::remove_all(folder.inputs());
        fs::remove_all(folder.models());
    }
    if (std::ranges::any_of(record.runs, &JobRecord::Entry::awaitsRoom))
        submitOpen(folder, record, false, task);
    return collected;
}

std::int64_t resubmitStudy(const Workspace& workspace, const std::string& name, const Task& task) {
    const JobFolder folder = findFolder(workspace, name);
    const FolderLock lock(folder.path(), task);
    return submitOpen(folder, folder.record(), true, task);
}

void awaitStudy(Workspace& workspace, const std::string& name, const Task& task) {
    // Polls less and less often, since the scheduler is shared.
    for (const Stopwatch sinceStart;;) {
        const JobFolder folder = findFolder(workspace, name);
        const ClusterStudy study = statusOf(folder, folder.record(), true);
        collectStudy(workspace, name, {task.stop, {}, task.onWarning});
        if (!study.isActive()) return;
        const double pause = std::clamp(sinceStart.seconds() / 10, 1.0, 60.0);
        for (const Stopwatch paused; paused.seconds() < pause;) {
            task.advance(study.summary(),
                         static_cast<double>(study.count(ClusterState::Collected)) /
                             static_cast<double>(study.runs.size()));
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    }
}

StudyPlan awaitResults(Workspace& workspace, const Study& study, const ClusterStudy& submitted,
                       const Task& task) {
    awaitStudy(workspace, study.name, task);
    StudyPlan plan = planStudy(workspace, study, task, RunLocation::Cluster);
    const ClusterStudy ended = statusOf(workspace, study.name);
    for (StudyRun& run : plan.runs) {
        const auto before = std::ranges::find(submitted.runs, run.id, &ClusterRun::id);
        if (before != submitted.runs.end() && before->state != ClusterState::Collected)
            run.skipped = false;
        const auto after = std::ranges::find(ended.runs, run.id, &ClusterRun::id);
        if (!run.run && after != ended.runs.end()) run.error = after->detail;
    }
    return plan;
}

}  // namespace tailscope
