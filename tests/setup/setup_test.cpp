// Runs ./run and packaging/environment.sh with a PATH of plain tools and a stand-in for micromamba.

#include <atomic>
#include <cstdlib>
#include <fmt/format.h>

#include <sys/wait.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "tests/support/http_server.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

/// Records its name, and makes an environment whose tools "build" a program that prints its
/// arguments.
constexpr std::string_view standIn = R"sh(#!/bin/sh
echo "${0##*/} $1 $2" >>"$HOME/calls"
mkdir -p "$4/bin"
[ -e "$HOME/broken" ] && exit 1
printf '#!/bin/sh\n' >"$4/bin/cmake"
cat >"$4/bin/ninja" <<'SCRIPT'
#!/bin/sh
echo compiling
mkdir -p "$2/bin"
printf '#!/bin/sh\necho "tailscope $*"\nexit 3\n' >"$2/bin/tailscope"
chmod +x "$2/bin/tailscope"
SCRIPT
chmod +x "$4/bin/cmake" "$4/bin/ninja"
)sh";

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

class RunScript : public ::testing::Test {
protected:
    RunScript() {
        for (const char* name : {"run", "packaging/environment.sh", "packaging/environment.yml"}) {
            home.write(std::string("clone/") + name, readFile(sourcePath(name)));
        }
        // Links, since the developer's own micromamba may be in any folder of the PATH.
        shell(
            fmt::format("mkdir '{0}' && for tool in awk basename bash cat chmod curl cut dirname "
                        "env flock mkdir "
                        "mv nproc rm sed sha256sum touch uname wget; do "
                        "found=$(command -v $tool) && ln -s \"$found\" '{0}'; done",
                        (home / "bin").string()));
    }

    static int shell(const std::string& command) {
        // NOLINTNEXTLINE(bugprone-command-processor): shell scripts are what is tested.
        const int status = std::system(command.c_str());
        return WEXITSTATUS(status);
    }

    Outcome run(const std::string& arguments) {
        const int status = shell(
            fmt::format("cd '{0}' && env -i HOME='{0}' PATH='{0}/bin' TAILSCOPE_CACHE='{0}/cache' "
                        "TAILSCOPE_MICROMAMBA_URL={1}/micromamba TAILSCOPE_MICROMAMBA_SHA256={2} "
                        "bash clone/run {3} >output 2>errors",
                        home.path().string(), server.url(), pinnedHash, arguments));
        return {status, readFile(home / "output"), readFile(home / "errors")};
    }

    void putOnPath(const std::string& name) {
        fs::permissions(home.write("bin/" + name, standIn), fs::perms::owner_all);
    }

    TemporaryFolder home;
    std::string pinnedHash = sha256(standIn);
    std::atomic<int> httpStatus = 200;
    HttpServer server{[this](const std::string&) {
        return HttpReply{.status = httpStatus, .body = std::string(standIn)};
    }};
};

TEST_F(RunScript, DownloadsMicromambaWhenThereIsNoInstaller) {
    const Outcome outcome = run("build");
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("Found no micromamba, mamba or conda"));
    EXPECT_THAT(outcome.errors, HasSubstr("Creating the environment"));
    EXPECT_EQ(readFile(home / "cache/bin/micromamba"), standIn);
    EXPECT_EQ(readFile(home / "calls"), "micromamba env create\n");
}

TEST_F(RunScript, RefusesAWrongHashAndKeepsNothing) {
    pinnedHash = sha256("another program");
    const Outcome outcome = run("build");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("not " + pinnedHash));
    EXPECT_TRUE(fs::is_empty(home / "cache/bin"));
    EXPECT_FALSE(fs::exists(home / "calls"));
    EXPECT_FALSE(fs::exists(home / "clone/build"));
}

TEST_F(RunScript, ExplainsAFailedDownload) {
    httpStatus = 404;
    const Outcome outcome = run("build");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr("Could not download micromamba"));
    EXPECT_TRUE(fs::is_empty(home / "cache/bin"));
}

TEST_F(RunScript, PrefersAnInstallerOnThePath) {
    putOnPath("conda");
    putOnPath("mamba");
    EXPECT_EQ(run("build").status, 0);
    EXPECT_EQ(readFile(home / "calls"), "mamba env create\n");
    EXPECT_THAT(server.requests(), IsEmpty());
}

TEST_F(RunScript, ReusesAFinishedEnvironmentUntilItsPinsChange) {
    ASSERT_EQ(run("build").status, 0);
    EXPECT_THAT(run("build").errors, Not(HasSubstr("Creating")));
    home.write("clone/packaging/environment.yml", "dependencies: []\n");
    EXPECT_THAT(run("build").errors, HasSubstr("Creating"));
    EXPECT_EQ(readFile(home / "calls"), "micromamba env create\nmicromamba env create\n");
    EXPECT_THAT(server.requests(), SizeIs(1));
}

TEST_F(RunScript, DoesNotReuseAnUnfinishedEnvironment) {
    const auto broken = home.write("broken", "");
    EXPECT_THAT(run("build").errors, HasSubstr("could not create the environment"));
    fs::remove(broken);
    const Outcome outcome = run("build");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("Creating"));
}

TEST_F(RunScript, LeavesOutputAndStatusToTheCommand) {
    const Outcome outcome = run("info sample");
    EXPECT_EQ(outcome.output, "tailscope info sample\n");
    EXPECT_EQ(outcome.status, 3);
}

TEST_F(RunScript, ShowsTheFirstCommandsWithoutADisplay) {
    const Outcome outcome = run("");
    EXPECT_THAT(outcome.errors, HasSubstr("There is no display"));
    EXPECT_THAT(outcome.errors, HasSubstr("./run fetch sample"));
}

TEST_F(RunScript, BuildsForCudaInAFolderOfItsOwn) {
    ASSERT_EQ(
        shell(fmt::format("sed -i '2i TAILSCOPE_CUDA=1' '{}'", (home / "clone/run").string())), 0);
    EXPECT_EQ(run("info").output, "tailscope info\n");
    EXPECT_THAT(readFile(home / "clone/build/cuda/environment-cuda.yml"),
                HasSubstr("cuda-version=12.9"));
    EXPECT_FALSE(fs::exists(home / "clone/build/release"));
}

}  // namespace
}  // namespace tailscope::test
