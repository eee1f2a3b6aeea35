#include <algorithm>

#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"
#include "tests/support/stub_slurm.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

class Cluster : public Cli {
protected:
    Cluster() {
        installStubSlurm(folder);
        const fs::path rows = writeToyFile(folder);
        for (const char* workspace : {"workspace.tailscope", "local.tailscope"})
            json({"-w", workspace, "import", rows, "--name", "toy"});
    }

    void writeStudy(const std::string& more) {
        folder.write("grid.yaml", "name: it's a grid\ndataset: toy\nepochs: 2\n" + more);
    }

    void expectTheSameRunsAsHere() {
        const auto study = json({"-w", "local.tailscope", "study", "grid.yaml"});
        for (const auto& each : study["runs"]) {
            const std::string id = each["run"];
            EXPECT_EQ(run({"predictions", id}).output,
                      run({"-w", "local.tailscope", "predictions", id}).output);
            const auto there = json({"show", id});
            const auto here = json({"-w", "local.tailscope", "show", id});
            for (const char* key : {"settings", "metrics", "notes", "title"})
                EXPECT_EQ(there[key], here[key]);
        }
    }
};

TEST_F(Cluster, AGridIsDividedIntoArraysThatTakeTurns) {
    writeStudy("seeds: [1, 2, 3]\nslurm: {partition: short, time: 1:00:00, throttle: 4}\n");
    EXPECT_EQ(json({"study", "grid.yaml", "--slurm"})["finished"], 3);
    EXPECT_THAT(readFile(folder / "submitted"),
                AllOf(HasSubstr("--partition=short --time=1:00:00"), HasSubstr("--array=0-1%4"),
                      HasSubstr("--array=0-0%4"), HasSubstr("--dependency=afterany:1")));
    EXPECT_EQ(json({"runs"}).size(), 0U);
    EXPECT_EQ(json({"slurm", "collect"})["collected"], 3);
    expectTheSameRunsAsHere();

    json({"study", "grid.yaml", "--slurm"});
    EXPECT_EQ(std::ranges::count(readFile(folder / "submitted"), '\n'), 2);
}

TEST_F(Cluster, AGridGoesInWavesUnderALimitOnJobs) {
    writeStudy("seeds: [1, 2, 3]\n");
    folder.write("room", "2");
    const auto first = json({"study", "grid.yaml", "--slurm"});
    EXPECT_EQ(first["finished"], 2);
    EXPECT_EQ(first["queued"], 1);
    folder.write("room", "2");
    EXPECT_EQ(json({"slurm", "collect"})["collected"], 2);
    EXPECT_EQ(json({"slurm", "collect"})["collected"], 3);
}

TEST_F(Cluster, AsksTheClusterThatTookTheJobWhateverTheUsersFilters) {
    writeStudy("slurm: {options: ['--clusters=west,east']}\n");
    json({"study", "grid.yaml", "--slurm"});
    fs::remove(folder / "asked");
    folder.write("busy", "");
    EXPECT_EQ(run({"slurm", "status"}, "SQUEUE_STATES=PD").status, 0);
    const std::string asked = readFile(folder / "asked");
    EXPECT_THAT(asked, AllOf(HasSubstr("--clusters=east "), ::testing::Not(HasSubstr("SQUEUE_"))));
    EXPECT_EQ(std::ranges::count(asked, '\n'), 2);
}

TEST_F(Cluster, AResultMayAppearAfterItsTaskHasLeftTheQueue) {
    writeStudy("");
    folder.write("hold", "");
    json({"study", "grid.yaml", "--slurm"});
    const Result result = run({"--json", "slurm", "collect", "--wait"},
                              "{ (sleep 2; SLURM_ARRAY_TASK_ID=0 bash \"$(find . -name '*.sh')\") "
                              ">/dev/null 2>&1 & } &&");
    EXPECT_EQ(nlohmann::json::parse(result.output)["collected"], 1) << result.errors;
}

TEST_F(Cluster, TasksNeedNeitherTheWorkspaceNorTheModelsOwnFolder) {
    const fs::path bert = writeToyBert(folder / "bert");
    writeStudy("keep-weights: true\nencoder: " + bert.string() + '\n');
    folder.write("hold", "");
    EXPECT_EQ(json({"study", "grid.yaml", "--slurm"})["failed"], 1);  // The stub has lost it.
    fs::remove(folder / "hold");
    fs::rename(bert, folder / "away");
    const std::string before = readFile(folder / "workspace.tailscope");
    EXPECT_EQ(json({"slurm", "resubmit", "grid.yaml"})["finished"], 1);
    EXPECT_EQ(readFile(folder / "workspace.tailscope"), before);
    json({"slurm", "collect", "it's a grid"});
    fs::remove_all(folder / "workspace.tailscope.slurm");
    EXPECT_TRUE(json({"predict", "latest", "play songs by rome"}).contains("intent"));
    fs::rename(folder / "away", bert);
    expectTheSameRunsAsHere();
}

TEST_F(Cluster, ADamagedResultCanBeSubmittedAgain) {
    writeStudy("");
    json({"study", "grid.yaml", "--slurm"});
    for (const auto& file :
         fs::recursive_directory_iterator(folder / "workspace.tailscope.slurm")) {
        if (file.path().extension() == ".result") fs::resize_file(file, 100);
    }
    EXPECT_EQ(run({"slurm", "collect"}).status, 1);
    EXPECT_EQ(json({"slurm", "resubmit"})["finished"], 1);
    EXPECT_EQ(json({"slurm", "collect"})["collected"], 1);
    expectTheSameRunsAsHere();
}

TEST_F(Cluster, AFailureIsReportedWithItsCause) {
    EXPECT_THAT(refusal({"slurm", "status"}), HasSubstr("No study has been submitted"));
    writeStudy("slurm:\n  time: soon\n");
    EXPECT_THAT(refusal({"study", "grid.yaml", "--slurm"}),
                HasSubstr("line 5: 'soon' is no value for time"));
    writeStudy("slurm: {partition: none}\n");
    EXPECT_THAT(run({"study", "grid.yaml", "--slurm"}).errors, HasSubstr("invalid partition"));
    EXPECT_EQ(json({"slurm", "status"})["runs"][0]["detail"], "It was not submitted.");

    writeStudy("symbol: fly\nsizes: [5, max]\n");
    const Result waited = run({"--json", "study", "grid.yaml", "--slurm", "--wait"});
    EXPECT_EQ(waited.status, 1);
    const auto report = nlohmann::json::parse(waited.output);
    EXPECT_EQ(report["done"], 1);
    EXPECT_THAT(report["runs"][0]["error"].get<std::string>(), HasSubstr("no room"));
    EXPECT_THAT(run({"study", "grid.yaml", "--slurm"}, "PATH=/nowhere").errors,
                HasSubstr("login node"));
}

TEST_F(Cluster, AResultIsNotStoredOnOtherDataOfTheSameName) {
    writeStudy("");
    json({"study", "grid.yaml", "--slurm"});
    json({"delete", "data", "toy"});
    json({"import", folder.write("other.csv", "text,intent\nhello,greet\n"), "--name", "toy"});
    EXPECT_THAT(run({"slurm", "collect"}).errors, HasSubstr("toy@1 has been deleted"));
    EXPECT_EQ(json({"runs"}).size(), 0U);
}

}  // namespace
}  // namespace tailscope::test
