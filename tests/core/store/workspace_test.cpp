#include "core/store/workspace.h"

#include <thread>

#include "core/base/files.h"
#include "core/store/connection.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

class Store : public ::testing::Test {
protected:
    static Dataset content() {
        Dataset dataset{.traits = {"about", "counts", "other", true, "{\"a\":1}"},
                        .examples = {example("to [上海](city) [now](time)", "fly", Split::Test, 9),
                                     example("it's; DROP", "a'b"),
                                     example(std::string_view("nul\0byte", 8), "")}};
        dataset.examples[0].segment = Segment::Head;
        dataset.examples[0].slots[0].extra = R"({"role":"to"})";
        dataset.examples[1].context = {{"agent", "Yes?"}};
        dataset.examples[1].program = "(f)";
        dataset.examples[1].extra = "[1]";
        return dataset;
    }

    [[nodiscard]] int ask(const char* query) const {
        return Connection(path).execAndGet(query).getInt();
    }

    TemporaryFolder folder;
    std::filesystem::path path = folder / "w.tailscope";
};

TEST_F(Store, ReadingCreatesNoFile) {
    Workspace workspace(path);
    EXPECT_TRUE(workspace.runs().empty());
    EXPECT_THAT([&] { workspace.dataset({"x"}); }, refusedWith("has none yet"));
    EXPECT_FALSE(exists(path));
}

TEST_F(Store, ADataSetComesBackWhole) {
    const DatasetPtr stored = Workspace(path).addVersion({"d"}, content(), "note");
    const DatasetPtr loaded = Workspace(path).dataset({"d"});
    EXPECT_EQ(loaded->examples, stored->examples);
    EXPECT_EQ(loaded->traits, content().traits);
    EXPECT_EQ(loaded->hash, contentHash(*loaded));
    EXPECT_EQ(ask("PRAGMA application_id"), 0x54534350);
}

TEST_F(Store, AVersionAddsOnlyWhatChangedAndLeavesTheOldOne) {
    Workspace workspace(path);
    const DatasetPtr first = workspace.addVersion({"d"}, content(), "");
    Dataset edited = *first;
    edited.examples[1].intent = "changed";
    std::swap(edited.examples[0], edited.examples[2]);
    workspace.addVersion(first->ref, edited, "");
    EXPECT_EQ(ask("SELECT count(*) FROM examples"), 4);
    EXPECT_EQ(workspace.dataset({"d"})->examples, edited.examples);
    EXPECT_EQ(workspace.dataset({"d", 1})->examples, first->examples);
    EXPECT_THAT([&] { workspace.addVersion(first->ref, edited, ""); }, refusedWith("is now 2"));
    EXPECT_THAT([&] { workspace.dataset({"d", 3}); }, refusedWith("latest version is d@2"));
}

TEST_F(Store, AStoppedWriteLeavesNothing) {
    std::stop_source stop;
    Dataset large;
    large.examples.resize(15'000, example("x", "y"));
    const Task task{stop.get_token(), [&stop](const Progress&) { stop.request_stop(); }};
    EXPECT_THROW(Workspace(path).addVersion({"d"}, large, "", task), Stopped);
    EXPECT_EQ(ask("SELECT count(*) FROM examples"), 0);
}

TEST_F(Store, ARunComesBackWhole) {
    Workspace workspace(path);
    const DatasetPtr dataset = workspace.addVersion({"d"}, content(), "");
    const std::vector<Prediction> predictions{{"a", "fly", dataset->examples[0].slots, 0.25, "(f)"},
                                              {.id = "b", .missing = true},
                                              {.id = "c"}};
    tailscope::Run run{.id = "abc123",
                       .title = "t",
                       .dataset = {"d"},
                       .notes = {"n"},
                       .curve = {{1, 0.5, {{Segment::Tail, 0.1}}}}};
    run.scores[Split::Test][Segment::Head] = {.n = 3, .slotF1 = {{0.5, 0.1, 0.9}}};
    workspace.addRun(run, {{Split::Test, predictions}});
    workspace.addRun(run, {{Split::Test, predictions}});

    const tailscope::Run loaded = Workspace(path).run("abc");
    EXPECT_EQ(loaded.dataset, dataset->ref);
    EXPECT_EQ(loaded.scores, run.scores);
    EXPECT_EQ(loaded.curve, run.curve);
    EXPECT_EQ(loaded.notes, run.notes);
    EXPECT_EQ(workspace.predictions(run.id, Split::Test), predictions);
    EXPECT_EQ(ask("SELECT count(*) FROM predictions"), 3);

    run.id = "abd456";
    workspace.addRun(run, {});
    EXPECT_THAT([&] { workspace.run("ab"); }, refusedWith("abc123 or abd456"));
}

TEST_F(Store, DecisionsWaitUntilAVersionAppliesThem) {
    Workspace workspace(path);
    const DatasetPtr dataset = workspace.addVersion({"d"}, content(), "");
    Decision mine = Decision::edit(dataset->examples[0]);
    mine.who = "me";
    mine.program = "(Yield (Today))";
    workspace.addDecisions("d", {mine});
    workspace.addDecisions("d", {Decision::rename("a", "b")});

    const std::vector<Decision> waiting = Workspace(path).decisions("d");
    ASSERT_EQ(waiting.size(), 2U);
    EXPECT_EQ(waiting[0].slots, mine.slots);
    EXPECT_EQ(waiting[0].program, mine.program);
    EXPECT_THAT(waiting[0].when, ::testing::EndsWith("Z"));
    workspace.addVersion(dataset->ref, content(), "", {}, waiting);
    EXPECT_TRUE(std::ranges::all_of(workspace.decisions("d"), &Decision::applied));
    EXPECT_THAT([&] { workspace.addVersion({"d", 2}, content(), "", {}, waiting); },
                refusedWith("applied elsewhere"));
    EXPECT_EQ(workspace.versions().size(), 2U);
}

TEST_F(Store, NoTriggersDiffersFromNeverChosen) {
    Workspace workspace(path);
    for (const auto& triggers :
         {std::optional(std::vector<std::string>{"a b", "c"}),
          std::optional(std::vector<std::string>{}), std::optional<std::vector<std::string>>()}) {
        workspace.saveTriggers("d", "s", triggers);
        EXPECT_EQ(workspace.savedTriggers("d", "s"), triggers);
    }
}

TEST_F(Store, SeveralWritersCanCreateOneWorkspaceAtOnce) {
    {
        std::vector<std::jthread> writers;
        for (const char* name : {"a", "b", "c", "d"}) {
            writers.emplace_back([this, name] {
                EXPECT_NO_THROW(Workspace(path).addVersion({name}, content(), ""));
            });
        }
    }
    EXPECT_EQ(Workspace(path).versions().size(), 4U);
}

TEST_F(Store, ForeignAndNewerFilesAreRefusedUntouched) {
    const auto text = folder.write("notes.txt", std::string(2000, 'x'));
    const auto foreign = folder / "other.db";
    SQLite::Database(foreign.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec("CREATE TABLE t (x)");
    Connection(path).exec("PRAGMA user_version = 999");
    for (const auto& [file, message] : {std::pair{text, "not a Tailscope"},
                                        {foreign, "not a Tailscope"},
                                        {path, "newer Tailscope"}}) {
        const std::string before = readFile(file);
        EXPECT_THAT([&] { const Workspace workspace(file); }, refusedWith(message));
        EXPECT_EQ(readFile(file), before);
    }
}

TEST_F(Store, AMigrationKeepsABackupAndIsAllOrNothing) {
    Workspace(path).addVersion({"d"}, content(), "");
    std::vector scripts(migrations().begin(), migrations().end());
    const auto current = static_cast<int>(scripts.size());
    scripts.emplace_back("DELETE FROM examples; this is not SQL");
    EXPECT_THROW(Connection(path, scripts), SQLite::Exception);
    EXPECT_EQ(Workspace(path).dataset({"d"})->examples.size(), 3U);

    scripts.back() = "ALTER TABLE examples ADD COLUMN added INTEGER DEFAULT 2";
    Connection migrated(path, scripts);
    EXPECT_EQ(migrated.execAndGet("SELECT sum(added) FROM examples").getInt(), 6);
    EXPECT_EQ(migrated.execAndGet("PRAGMA user_version").getInt(), current + 1);
    Workspace backup(path.string() + "-v" + std::to_string(current) + ".backup");
    EXPECT_EQ(backup.dataset({"d"})->examples.size(), 3U);
}

}  // namespace
}  // namespace tailscope::test
