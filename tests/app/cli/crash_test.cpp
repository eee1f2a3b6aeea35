// 200 kills, at seeded random moments of an import, a training run, a review and a migration.

#include <csignal>
#include <fmt/format.h>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/store/connection.h"
#include "core/store/workspace.h"
#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr int killsOfEach = 50;
constexpr int rowCount = 6000;

void pause(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

class Crashes : public Cli {
protected:
    struct Ending {
        bool killed = false;
        bool reported = false;  ///< It had printed its result.
    };

    /// Runs `work` in a child, and kills that some time after it has opened the workspace. With
    /// `warning`, SIGTERM comes up to so many seconds before.
    Ending interruptWork(const std::function<void()>& work, double warning = 0) {
        const fs::path output = folder.write("output", "");
        const pid_t child = ::fork();
        if (child == 0) {
            ::dup2(::open(output.c_str(), O_WRONLY), STDOUT_FILENO);
            ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
            work();
            ::_exit(0);
        }
        int status = 0;
        bool ended = false;
        const auto running = [&] {
            ended = ended || ::waitpid(child, &status, WNOHANG) != 0;
            return !ended;
        };
        while (running() && !fs::exists(path.string() + "-shm")) pause(0.0005);
        const double moment = lifetime_ > 0 ? 1.1 * lifetime_ * random_.uniform() : 1000;
        const Stopwatch watch;
        while (running() && watch.seconds() < moment) pause(0.0002);
        if (lifetime_ == 0) lifetime_ = watch.seconds();
        if (running() && warning > 0) {
            ::kill(child, SIGTERM);
            pause(warning * random_.uniform());
        }
        if (running()) {
            ::kill(child, SIGKILL);
            ::waitpid(child, &status, 0);
        }
        const Ending ending{WIFSIGNALED(status), !readFile(output).empty()};
        EXPECT_TRUE(ending.killed || ending.reported || warning > 0) << "It failed by itself.";
        kills += ending.killed ? 1 : 0;
        // The first one takes its time, to measure it. One that outruns its kill shortens the next.
        if (!ending.killed && watch.seconds() < lifetime_)
            lifetime_ = (lifetime_ + watch.seconds()) / 2;
        EXPECT_EQ(SQLite::Database(path.string(), SQLite::OPEN_READWRITE)
                      .execAndGet("PRAGMA integrity_check")
                      .getString(),
                  "ok");
        return ending;
    }

    Ending interrupt(Words words, double warning = 0) {
        words.insert(words.begin(), {programPath("tailscope"), "-w", path});
        return interruptWork(
            [&words] {
                std::vector<char*> arguments;
                arguments.reserve(words.size() + 1);
                for (std::string& word : words) arguments.push_back(word.data());
                arguments.push_back(nullptr);
                ::execv(arguments[0], arguments.data());
            },
            warning);
    }

    fs::path importRows() {
        std::string rows = "text,intent\n";
        for (int row = 0; row < rowCount; ++row)
            rows += fmt::format("utterance {},intent{}\n", row, row % 7);
        json({"import", folder.write("rows.csv", rows), "--name", "first"});
        return folder / "rows.csv";
    }

    fs::path path = folder / "workspace.tailscope";
    int kills = 0;

private:
    Random random_{1};
    double lifetime_ = 0;
};

TEST_F(Crashes, AnImportIsWholeOrAbsent) {
    const fs::path rows = importRows();
    const std::string hash = Workspace(path).dataset({"first"})->hash;
    std::vector<std::string> reported{"first"};
    for (int number = 0; kills < killsOfEach && !HasFailure(); ++number) {
        const std::string name = fmt::format("set{}", number);
        if (interrupt({"import", rows, "--name", name}).reported) reported.push_back(name);
        Workspace workspace(path);
        for (const std::string& each : reported) EXPECT_TRUE(workspace.findDataset(each)) << each;
        EXPECT_EQ(contentHash(*workspace.dataset(workspace.versions().back().ref)), hash);
    }
}

TEST_F(Crashes, ARunResumesToTheSamePredictions) {
    json({"import", writeToyFile(folder), "--name", "toy"});
    const Words train{"train", "toy", "--epochs", "20"};
    interrupt(train);
    const std::string id = Workspace(path).run("latest").id;
    const std::vector<Prediction> whole = Workspace(path).predictions(id, Split::Test);
    const fs::path weights = Workspace(path).modelsFolder() / (id + ".safetensors");
    const std::string model = readFile(weights);
    Workspace(path).removeRuns({id});
    int resumed = 0;
    for (int number = 0; (kills < killsOfEach || resumed == 0) && !HasFailure(); ++number) {
        // SIGTERM starts a checkpoint, so that some kills fall into its writing.
        const bool hadCheckpoint =
            fs::exists(weights.parent_path() / (id + ".checkpoints/main.safetensors"));
        const Ending ending = interrupt(train, number % 2 == 0 ? 0.03 : 0);
        Workspace workspace(path);
        if (!workspace.findRun(id)) {
            EXPECT_FALSE(ending.reported);
            continue;
        }
        resumed += hadCheckpoint ? 1 : 0;
        EXPECT_EQ(workspace.predictions(id, Split::Test), whole);
        EXPECT_TRUE(readFile(weights) == model);
        workspace.removeRuns({id});
        fs::remove_all(workspace.modelsFolder());
    }
}

TEST_F(Crashes, AReviewIsAppliedWholeOrNotAtAll) {
    importRows();
    while (kills < killsOfEach && !HasFailure()) {
        const DatasetPtr before = Workspace(path).dataset({"first"});
        const std::string label = before->examples[0].intent == "intent1" ? "intent2" : "intent1";
        std::string sheet = "id,version,decision\n";
        for (std::size_t row = 0; row < 700; row += 7)
            sheet +=
                fmt::format("{},{},{}\n", before->examples[row].id, before->ref.toString(), label);
        const Ending ending =
            interrupt({"review", "apply", "first", folder.write("sheet.csv", sheet)});
        Workspace workspace(path);
        const DatasetPtr after = workspace.dataset({"first"});
        const bool applied = after->ref != before->ref;
        EXPECT_TRUE(applied || !ending.reported);
        EXPECT_EQ(contentHash(*after), after->hash);
        EXPECT_EQ(after->examples[693].intent == label, applied);
        EXPECT_EQ(std::ssize(workspace.decisions("first")), 100 * (after->ref.version - 1));
    }
}

TEST_F(Crashes, AMigrationLeavesTheOldFormatOrTheNewOneWithItsBackup) {
    importRows();
    const std::string old = readFile(path);
    const fs::path backup = fmt::format("{}-v{}.backup", path.string(), migrations().size());
    std::vector scripts(migrations().begin(), migrations().end());
    scripts.emplace_back(
        "ALTER TABLE examples ADD COLUMN added TEXT; UPDATE examples SET added = text");
    while (kills < killsOfEach && !HasFailure()) {
        writeFile(path, old);
        fs::remove(backup);
        const Ending ending = interruptWork([&] {
            const Connection migrated(path, scripts);
            std::ignore = ::write(STDOUT_FILENO, "done", 4);
        });
        const bool isNew = SQLite::Database(path.string(), SQLite::OPEN_READWRITE)
                               .execAndGet("PRAGMA user_version")
                               .getUInt() == scripts.size();
        EXPECT_TRUE(isNew || !ending.reported);
        EXPECT_TRUE(!isNew || fs::exists(backup));
        EXPECT_EQ(Workspace(isNew ? backup : path).dataset({"first"})->examples.size(),
                  std::size_t{rowCount});
        EXPECT_EQ(Connection(path, scripts)
                      .execAndGet("SELECT count(*) FROM examples WHERE added = text")
                      .getInt(),
                  rowCount);
    }
}

}  // namespace
}  // namespace tailscope::test
