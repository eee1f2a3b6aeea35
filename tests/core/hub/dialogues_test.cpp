#include <set>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/hub/corpora.h"
#include "core/hub/sample_dialogues.h"
#include "core/program/difference.h"
#include "core/program/reader.h"
#include "tests/support/http_server.h"
#include "tests/support/packing.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

TEST(SampleDialogues, ParseAndShowEveryKindOfMistake) {
    const SampleDialogues sample = sampleDialogues();
    EXPECT_THAT(sample.examples, SizeIs(103));
    std::set<MistakeKind> kinds;
    for (std::size_t row = 0; row < sample.examples.size(); ++row) {
        const Example& example = sample.examples[row];
        EXPECT_TRUE(tryReadProgram(example.program)) << example.program;
        for (const auto& answers : sample.answers) {
            for (const Mistake& mistake : mistakesOf(example.program, answers.at(row))) {
                EXPECT_EQ(example.split, Split::Test);
                kinds.insert(mistake.kind);
            }
        }
    }
    EXPECT_THAT(kinds, ::testing::ElementsAreArray(allMistakeKinds));
    EXPECT_EQ(sample.examples[2].id, "pottery:2");
    EXPECT_THAT(sample.examples[2].context, SizeIs(4));
}

TEST(Catalog, LoadsTheSmallSmcalflow) {
    TAILSCOPE_NEEDS_CORPORA();
    const Dataset small = loadCatalogEntry("smcalflow-small", {.mirror = corpora()});
    EXPECT_EQ(small.rowsOf(Split::Train).size(), 12'271);
    EXPECT_EQ(small.rowsOf(Split::Dev).size(), 6'794);
    EXPECT_EQ(small.rowsOf(Split::Test).size(), 6'702);
    EXPECT_TRUE(small.traits.shuffled);
    // The files take turns at the start, and "10" would come before "2".
    EXPECT_THAT(small.examples[1].id, ::testing::EndsWith(":0"));
    EXPECT_THAT(small.examples[2].id, ::testing::EndsWith(":1"));
    std::set<std::string> extras;
    for (const Example& example : small.examples) extras.insert(example.extra);
    EXPECT_THAT(extras,
                ElementsAre("", R"({"refer_are_correct":false})", R"({"refer_are_correct":true})"));
}

TEST(Catalog, DownloadsTheWholeSmcalflowAndCutsDevFromTest) {
    const auto dialogue = [](int id, bool skip) {
        const Json turn{{"user_utterance", {{"original_text", "hi"}}}, {"skip", skip}};
        return Json{{"dialogue_id", id}, {"turns", Json::array({turn})}}.dump() + '\n';
    };
    std::string lines;
    for (int id = 1; id <= 1'825; ++id) lines += dialogue(id, id == 1);
    const std::string train = dialogue(0, false);
    const std::string valid = zipped({{"valid.jsonl", lines}});

    Json entry = Json::parse(readFile(sourcePath("data/catalog.json")))["corpora"].back();
    ASSERT_EQ(entry["name"], "smcalflow");
    entry["files"][1]["sha256"] = sha256(valid);
    const HttpServer server([&](const std::string& path) {
        return HttpReply{.body =
                             path.ends_with("/train.dataflow_dialogues.jsonl.zip") ? train : valid};
    });
    EXPECT_THAT([&] { loadCorpus(entry, {.server = server.url()}); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr("git blob SHA-1")));

    entry["files"][0]["git_blob_sha1"] =
        "0219c654ded17d17ff874b3c91de60891e0dc22d";  // From `git hash-object`.
    entry["files"][0]["bytes"] = 1;                  // Only an estimate.
    const Dataset whole = loadCorpus(entry, {.server = server.url()});
    EXPECT_THAT(whole.rowsOf(Split::Train), SizeIs(1));
    EXPECT_THAT(whole.rowsOf(Split::Dev), SizeIs(1'822));
    EXPECT_THAT(whole.rowsOf(Split::Test), SizeIs(2));
}

}  // namespace
}  // namespace tailscope::test
