#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "core/base/files.h"
#include "tests/support/support.h"

namespace tailscope::test {

/// Puts stand-ins for Slurm's commands first on this process's PATH. Its sbatch adds its arguments
/// to `submitted`, and runs the whole array before it returns, unless there is a file `hold`.
/// A file `room` holds how many tasks it still takes, and a file `busy` makes one squeue time out.
/// tests/slurm has the test on a real Slurm.
inline void installStubSlurm(const TemporaryFolder& folder) {
    const auto write = [&folder](const std::string& name, const std::string& body) {
        std::filesystem::permissions(folder.write("slurm/" + name, "#!/bin/bash\n" + body),
                                     std::filesystem::perms::owner_all);
    };
    write("sbatch", R"sh(cd "$(dirname "$0")/.."
[[ $* == *--partition=none* ]] && { echo "sbatch: error: invalid partition" >&2; exit 1; }
[[ $* =~ --array=0-([0-9]+) ]]
if [[ -e room ]]; then
    ((BASH_REMATCH[1] < $(<room))) || { echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; }
    echo $(($(<room) - BASH_REMATCH[1] - 1)) >room
fi
echo "$*" >>submitted
for task in $([[ -e hold ]] || seq 0 "${BASH_REMATCH[1]}"); do
    SLURM_ARRAY_TASK_ID=$task bash "${@: -1}" >>tasks.log 2>&1
done
echo "$(wc -l <submitted)$([[ $* == *--clusters=* ]] && echo ';east')"
)sh");
    write("scontrol", "echo 'MaxArraySize            = 2'");
    write("squeue", R"sh(cd "$(dirname "$0")/.."
echo "$* $(env | grep ^SQUEUE_)" >>asked
if rm busy 2>/dev/null; then echo "Socket timed out on send/recv operation" >&2; exit 1; fi
)sh");
    write("scancel", "");
    ::setenv("PATH", ((folder / "slurm").string() + ':' + environmentVariable("PATH")).c_str(), 1);
}

}  // namespace tailscope::test
