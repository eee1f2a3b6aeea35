#include <nlohmann/json.hpp>

#include "core/learn/spec/settings.h"
#include "core/workbench/studies/study_file.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

Study studyOf(const std::string& yaml) {
    const TemporaryFolder folder;
    return readStudy(folder.write("study.yaml", "name: s\ndataset: d@2\n" + yaml));
}

TEST(Study, IsTheProductOfItsLists) {
    const Study study = studyOf(
        "symbols: [no, b]\nsizes: [100, max]\nseeds: 7\nbatch_size: 8\ntriggers: {no: [Nope, not "
        "really]}\nslurm: {partition: x}\n");
    EXPECT_EQ(study.dataset, (DatasetRef{"d", 2}));
    ASSERT_EQ(study.specs.size(), 4U);
    EXPECT_EQ(study.specs[0], (RunSpec{.seed = 7,
                                       .batchSize = 8,
                                       .symbol = "no",
                                       .size = 100,
                                       .triggers = {"nope", "not really"}}));
    EXPECT_EQ(study.specs[3], (RunSpec{.seed = 7, .batchSize = 8, .symbol = "b"}));
    for (const RunSpec& spec : study.specs) EXPECT_EQ(specFromJson(toJson(spec)), spec);
}

TEST(Study, CasesAreCombinationsThatNoListCanGive) {
    const Study study =
        studyOf("symbol: a\nseeds: [1, 2]\ncases: [{size: 50}, {remedy: dro, batch_size: 8}]\n");
    ASSERT_EQ(study.specs.size(), 4U);
    EXPECT_EQ(study.specs[0], (RunSpec{.symbol = "a", .size = 50}));
    EXPECT_EQ(study.specs[3], (RunSpec{.seed = 2, .batchSize = 8, .symbol = "a", .remedy = "dro"}));
}

TEST(Study, AHyperparameterMultipliesOnlyTheRunsThatReadIt) {
    EXPECT_THAT(
        studyOf("methods: [aggregate, dmg]\nset: {overlap_weight: [0, 1]}\n").specs,
        ElementsAre(RunSpec(), RunSpec{.method = "dmg", .hyperparameters = {{"overlap-weight", 0}}},
                    RunSpec{.method = "dmg", .hyperparameters = {{"overlap-weight", 1}}}));
}

TEST(Study, MistakesNameTheirLineAndTheFix) {
    for (const auto& [yaml, message] : std::map<std::string, std::string>{
             {"sedes: [1]", "line 3: Unknown key 'sedes'. The nearest valid one is 'seeds'"},
             {"symbol: a\nremedies:\n  - none\n  - upsmaple",
              "line 6: Unknown remedy 'upsmaple'. Did you mean 'upsample'?"},
             {"epochs: many", "line 3: epochs: 'many' is not a whole number"},
             {"epochs: [1, 2]", "line 3: 'epochs' takes one value"},
             {"cases: [dro]", "line 3: A case is a mapping"},
             {"cases:\n  - {sise: 3}", "line 4: Unknown setting 'sise'"},
             {"seeds: []", "line 3: This list is empty"},
             {"seed: 1\nseeds: [2]", "not both"},
             {"seeds: [1]\nseeds: [2]", "line 4: 'seeds' is given twice"},
             {"batch_size: 8\nbatch-size: 4", "line 4: 'batch-size' is given twice"},
             {"sizes: [750]", "symbol"},
             {"set: {mask-rate: 0.1}", "line 3: mask-rate plays no part in any run"},
             {"set: {mask-rat: 0.1}", "Did you mean 'mask-rate'?"},
             {"seeds: [1", "not YAML"}}) {
        EXPECT_THAT([&] { studyOf(yaml); }, refusedWith(message));
    }
    EXPECT_THAT(studyOf("symbol: radio\ntriggers: {raido: fm}").warnings,
                ElementsAre(::testing::HasSubstr("line 4: these triggers are not used")));
}

TEST(Study, ThePapersGridsAreWhole) {
    for (const auto& [name, runs] :
         std::map<std::string, std::size_t>{{"more-data-hurts", 5 * 6 * 5 * 3},
                                            {"functions", 2 * 3},
                                            {"remedy", 10 * 6 * 3},
                                            {"remedy-minilm", 10 * 6 * 3},
                                            {"remedy-sizes", 10 * 3 * 3 * 3},
                                            {"parsers-table1", 4},
                                            {"parsers-growth", 5 * 6 * 5 * 3},
                                            {"parsers-encoders", 5 * 6 * 3 * 3}}) {
        const Study study = readStudy(sourcePath("data/studies/" + name + ".yaml"));
        EXPECT_EQ(study.specs.size(), runs) << name;
        for (const RunSpec& spec : study.specs)
            EXPECT_TRUE(spec.symbol.empty() == spec.triggers.empty() || name.starts_with("remedy"));
    }
}

}  // namespace
}  // namespace tailscope::test
