#include "core/workbench/cluster_studies.h"

#include <algorithm>
#include <format>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "core/base/files.h"
#include "core/base/folder_lock.h"
#include "core/base/process.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/cluster/slurm.h"
#include "core/workbench/job_folder.h"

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

ClusterStudy statusOf(const JobFolder& folder, const JobRecord& record) {
    // The queue before the files: a task that ends between the two then has its result.
    std::map<std::pair<std::string, std::size_t>, slurm::QueuedTask> queue;
    if (!record.arrays.empty() &&
        !std::ranges::all_of(record.runs, &JobRecord::Entry::isCollected)) {
        for (slurm::QueuedTask& task : slurm::queue()) queue[{task.name, task.index}] = task;
    }
    std::map<std::string, std::pair<std::string, std::size_t>> lastTasks;
    for (const JobRecord::Array& array : record.arrays) {
        for (std::size_t at = 0; at < array.runs.size(); ++at)
            lastTasks[array.runs[at]] = {array.name, at};
    }
    ClusterStudy study{record.study};
    for (const JobRecord::Entry& entry : record.runs) {
        ClusterRun& run = study.runs.emplace_back(entry.id, entry.title);
        const auto& task = lastTasks[entry.id];
        if (!task.first.empty()) run.log = folder.log(task.first, task.second);
        if (entry.isCollected) {
            run.state = ClusterState::Collected;
        } else if (fs::exists(folder.result(run.id))) {
            run.state = ClusterState::Finished;
        } else if (const auto queued = queue.find(task); queued != queue.end()) {
            run.state = queued->second.isRunning ? ClusterState::Running : ClusterState::Queued;
            run.job = std::format("{}_{}", queued->second.job, task.second);
            run.detail = queued->second.reason;
        } else if (fs::exists(folder.error(run.id))) {
            run.detail = readFile(folder.error(run.id));
        } else {
            run.detail = run.log.empty() ? "It was not submitted." : lastLineOf(run.log);
        }
    }
    return study;
}

std::vector<std::string> jobsOf(const ClusterStudy& study) {
    std::set<std::string> jobs;
    for (const ClusterRun& run : study.runs) {
        if (!run.job.empty()) jobs.insert(run.job.substr(0, run.job.find('_')));
    }
    return {jobs.begin(), jobs.end()};
}

std::string scriptOf(const JobFolder& folder, const SlurmSettings& settings,
                     const std::vector<std::string>& runs) {
    const fs::path beside = fs::read_symlink("/proc/self/exe").replace_filename("tailscope");
    const fs::path program = fs::exists(beside) ? beside : beside.filename();
    return std::format(
        "#!/bin/bash\n{}\nruns=({})\nexport HF_HUB_OFFLINE=1\n"
        "exec {} slurm task {} \"${{runs[$SLURM_ARRAY_TASK_ID]}}\"\n",
        joined(settings.setup, "\n"), joined(runs, " "), forShell(program),
        forShell(folder.path()));
}

/// The caller holds the folder's lock.
std::int64_t submitFailed(const JobFolder& folder, JobRecord record, const Task& task) {
    const ClusterStudy status = statusOf(folder, record);
    std::vector<std::string> runs;
    for (const ClusterRun& run : status.runs) {
        if (run.state == ClusterState::Failed) runs.push_back(run.id);
    }
    if (runs.empty()) return 0;
    const SlurmSettings& settings = record.slurm;
    const std::size_t limit = settings.arrayLimit > 0 ? settings.arrayLimit : slurm::arrayLimit();
    // A throttle is one array's, so throttled arrays take turns.
    std::vector<std::string> before = jobsOf(status);
    for (std::size_t first = 0; first < runs.size(); first += limit) {
        task.advance("Submitting", static_cast<double>(first) / static_cast<double>(runs.size()));
        const auto part = std::span(runs).subspan(first, std::min(limit, runs.size() - first));
        const JobRecord::Array& array = record.arrays.emplace_back(
            std::format("{}-{:08x}", folder.path().filename().string(), std::random_device()()),
            std::vector(part.begin(), part.end()));
        writeFile(folder.script(array.name), scriptOf(folder, settings, array.runs));
        folder.write(record);  // First, so that no job is ever in the queue and unknown.
        try {
            before = {
                slurm::submit({array.name, folder.script(array.name), "%x-%a.log", part.size(),
                               settings.throttle > 0 ? before : std::vector<std::string>()},
                              settings)};
        } catch (const Error&) {
            record.arrays.pop_back();
            folder.write(record);
            throw;
        }
    }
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
            parts.push_back(std::format("{} {}", withCommas(count(state)), nameOf(state)));
    }
    return parts.empty() ? "nothing was left to train" : listed(parts);
}

std::vector<std::string> clusterStudies(const Workspace& workspace) {
    std::vector<std::string> names;
    for (const JobFolder& folder : JobFolder::allOf(workspace))
        names.push_back(folder.record().study);
    return names;
}

ClusterStudy submitStudy(Workspace& workspace, const Study& study, const Task& task) {
    slurm::queue();  // So that a cluster that cannot be reached is found before the long work.
    const JobFolder folder(workspace, study.name);
    if (folder.hasRecord()) collectStudy(workspace, study.name, task);
    StudyPlan plan = planStudy(workspace, study, task, Venue::Cluster);
    fetchEncoders(plan, task);

    const FolderLock lock(folder.path(), task);
    JobRecord record = folder.record();
    record.study = study.name;
    record.slurm = study.slurm;
    // A failed run that the file still has is staged anew, and one that it has lost is dropped.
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
            task.warn(std::format("{} is left out. {}", run.title, run.error));
        } else if (!run.run && !underWay.contains(run.id)) {
            record.runs.push_back(folder.stage(run.spec, *plan.dataset, plan.keepWeights));
        }
    }
    folder.write(record);
    submitFailed(folder, record, task);
    return statusOf(folder, folder.record());
}

ClusterStudy statusOf(const Workspace& workspace, const std::string& name) {
    const JobFolder folder = findFolder(workspace, name);
    return statusOf(folder, folder.record());
}

void cancelStudy(const Workspace& workspace, const std::string& name) {
    slurm::cancel(jobsOf(statusOf(workspace, name)));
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
            task.warn(std::format("{} is not collected. {}", entry.title, error.what()));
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
    return collected;
}

std::int64_t resubmitStudy(const Workspace& workspace, const std::string& name, const Task& task) {
    const JobFolder folder = findFolder(workspace, name);
    const FolderLock lock(folder.path(), task);
    return submitFailed(folder, folder.record(), task);
}

void awaitStudy(Workspace& workspace, const std::string& name, const Task& task) {
    // Ever less often, since a scheduler is everyone's.
    for (const Stopwatch sinceStart;;) {
        const ClusterStudy study = statusOf(workspace, name);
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

}  // namespace tailscope
