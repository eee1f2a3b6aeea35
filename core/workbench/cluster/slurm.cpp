#include "core/workbench/cluster/slurm.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <regex>
#include <sstream>
#include <thread>

#include <unistd.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/base/wording.h"

namespace tailscope::slurm {
namespace {

constexpr int notFound = 127;
constexpr int usualArrayLimit = 1001;

/// Variables such as SQUEUE_STATES and SCANCEL_PARTITION would hide some of the study's jobs.
std::vector<std::string> withoutFilters(const std::vector<std::string>& command) {
    std::vector<std::string> whole{"env"};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        if (variable.starts_with("SQUEUE_") || variable.starts_with("SCANCEL_"))
            whole.insert(whole.end(), {"-u", std::string(variable.substr(0, variable.find('=')))});
    }
    whole.insert(whole.end(), command.begin(), command.end());
    return whole;
}

std::vector<std::string> on(const std::string& cluster, std::vector<std::string> command) {
    if (!cluster.empty()) command.insert(command.begin() + 1, "--clusters=" + cluster);
    return command;
}

/// Retries time-outs, which a busy controller causes. Give `tries` only to an idempotent command.
std::string outputOf(const std::vector<std::string>& command, int tries = 1) {
    for (int failures = 1;; ++failures) {
        const Finished finished = runProgram(withoutFilters(command));
        if (finished.status == notFound) {
            throw InputError(fmt::format(
                "Slurm's {} is not on the PATH. Run this on a login node of the cluster.",
                command[0]));
        }
        if (finished.status == 0) return finished.output;
        const std::string said = finished.errors + finished.output;
        const std::string message = fmt::format("Slurm's {} failed: {}", command[0],
                                                said.substr(0, said.find_last_not_of('\n') + 1));
        if (said.find("MaxSubmit") != std::string::npos) throw QueueFull(message);
        if (failures == tries || said.find("timed out") == std::string::npos) throw Error(message);
        std::this_thread::sleep_for(std::chrono::seconds(failures));
    }
}

}  // namespace

bool isInstalled() {
    return runProgram({"sh", "-c", "command -v sbatch"}).status == 0;
}

int arrayLimit(const std::string& cluster) {
    const std::string config =
        runProgram(on(cluster.substr(0, cluster.find(',')), {"scontrol", "show", "config"})).output;
    std::smatch found;
    const bool isStated =
        std::regex_search(config, found, std::regex(R"(MaxArraySize\s*=\s*(\d+))"));
    int limit = isStated ? std::stoi(found[1]) : usualArrayLimit;
    if (std::regex_search(config, found, std::regex(R"(max_array_tasks=(\d+))")))
        limit = std::min(limit, std::stoi(found[1]));
    if (limit == 0) throw Error("This cluster takes no job arrays: its MaxArraySize is 0.");
    return limit;
}

std::vector<std::string> flagsOf(const Array& array, const SlurmSettings& settings) {
    const std::string throttle = settings.throttle > 0 ? fmt::format("%{}", settings.throttle) : "";
    std::vector<std::string> flags{"--requeue", "--signal=B:TERM@60", "--open-mode=append",
                                   "--ntasks=1"};
    const auto add = [&flags](const char* flag, const std::string& value) {
        if (!value.empty()) flags.push_back(fmt::format("--{}={}", flag, value));
    };
    add("partition", settings.partition);
    add("account", settings.account);
    add("time", settings.time);
    add("mem", settings.memory);
    if (settings.hasGpus()) add("gres", "gpu:" + settings.gpus);
    flags.insert(flags.end(), settings.options.begin(), settings.options.end());
    // Last, so that no user option overrides the flags that identify a task.
    add("job-name", array.name);
    add("array", fmt::format("0-{}{}", array.tasks - 1, throttle));
    add("output", array.log.string());
    add("chdir", array.script.parent_path().string());
    if (!array.after.empty()) add("dependency", "afterany:" + joined(array.after, ":"));
    add("clusters", array.cluster);
    return flags;
}

Job submit(const Array& array, const SlurmSettings& settings) {
    std::vector<std::string> command = flagsOf(array, settings);
    command.insert(command.begin(), {"sbatch", "--parsable"});
    command.push_back(array.script.string());
    const std::string output = outputOf(command);
    // A site's wrapper may print more than the number.
    std::smatch found;
    std::regex_search(output, found, std::regex(R"((\d+)(?:;(\S*))?\s*$)"));
    return {found[1], found[2]};
}

std::vector<QueuedTask> queue(const std::string& cluster) {
    std::istringstream lines(
        outputOf(on(cluster, {"squeue", "--noheader", "--all", "--array",
                              fmt::format("--user={}", ::getuid()), "--format=%F|%K|%T|%r|%j"}),
                 4));
    const std::regex ofATask(R"((\d+)\|(\d+)\|(\w+)\|([^|]*)\|(.*))");
    std::vector<QueuedTask> tasks;
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch field; std::regex_match(line, field, ofATask)) {
            const bool isRunning = field[3] == "RUNNING" || field[3] == "COMPLETING";
            tasks.push_back({field[5], field[1], std::stoul(field[2]), isRunning,
                             isRunning || field[4] == "None" ? "" : field[4].str()});
        }
    }
    return tasks;
}

void cancel(const std::vector<std::string>& jobs, const std::string& cluster) {
    if (jobs.empty()) return;
    std::vector<std::string> command = jobs;
    command.insert(command.begin(), "scancel");
    outputOf(on(cluster, command), 4);
}

}  // namespace tailscope::slurm
