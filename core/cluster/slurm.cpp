#include "core/cluster/slurm.h"

#include <algorithm>
#include <format>
#include <regex>
#include <sstream>

#include <unistd.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "core/base/wording.h"

namespace tailscope::slurm {
namespace {

constexpr int notFound = 127;
constexpr int usualArrayLimit = 1001;

std::string outputOf(const std::vector<std::string>& command) {
    const Finished finished = runProgram(command);
    if (finished.status == notFound) {
        throw InputError(std::format(
            "Slurm's {} is not on the PATH. Run this on a login node of the cluster.", command[0]));
    }
    if (finished.status == 0) return finished.output;
    const std::string said = finished.errors + finished.output;
    throw Error(std::format("Slurm's {} failed: {}", command[0],
                            said.substr(0, said.find_last_not_of('\n') + 1)));
}

}  // namespace

bool isInstalled() {
    return runProgram({"sh", "-c", "command -v sbatch"}).status == 0;
}

int arrayLimit() {
    const std::string config = runProgram({"scontrol", "show", "config"}).output;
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
    const std::string throttle = settings.throttle > 0 ? std::format("%{}", settings.throttle) : "";
    std::vector<std::string> flags{"--requeue", "--signal=B:TERM@60", "--open-mode=append",
                                   "--ntasks=1"};
    const auto add = [&flags](const char* flag, const std::string& value) {
        if (!value.empty()) flags.push_back(std::format("--{}={}", flag, value));
    };
    add("partition", settings.partition);
    add("account", settings.account);
    add("time", settings.time);
    add("mem", settings.memory);
    if (settings.hasGpus()) add("gres", "gpu:" + settings.gpus);
    flags.insert(flags.end(), settings.options.begin(), settings.options.end());
    // Last, so that no option replaces what a task is found by.
    add("job-name", array.name);
    add("array", std::format("0-{}{}", array.tasks - 1, throttle));
    add("output", array.log.string());
    add("chdir", array.script.parent_path().string());
    if (!array.after.empty()) add("dependency", "afterany:" + joined(array.after, ":"));
    return flags;
}

std::string submit(const Array& array, const SlurmSettings& settings) {
    std::vector<std::string> command = flagsOf(array, settings);
    command.insert(command.begin(), {"sbatch", "--parsable"});
    command.push_back(array.script.string());
    const std::string output = outputOf(command);
    // A site's wrapper may print more than the number.
    std::smatch found;
    std::regex_search(output, found, std::regex(R"((\d+)(;\S*)?\s*$)"));
    return found[1];
}

std::vector<QueuedTask> queue() {
    std::istringstream lines(
        outputOf({"squeue", "--noheader", "--all", "--array", std::format("--user={}", ::getuid()),
                  "--format=%F|%K|%T|%r|%j"}));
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

void cancel(const std::vector<std::string>& jobs) {
    if (jobs.empty()) return;
    std::vector<std::string> command = jobs;
    command.insert(command.begin(), "scancel");
    outputOf(command);
}

}  // namespace tailscope::slurm
