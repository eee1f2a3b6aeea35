#include "core/analysis/findings/findings.h"

#include <fmt/format.h>

#include "core/analysis/findings/scored_rows.h"
#include "core/analysis/findings/tails.h"
#include "core/base/random.h"
#include "core/base/ranges.h"
#include "core/formats/formats.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Findings findingsFor(const DatasetPtr& data, std::vector<Prediction> predictions,
                     std::optional<double> threshold = {}) {
    const auto index = makeGramIndex(*data, {});
    return findFaults({evaluate(data, std::move(predictions), threshold), *index,
                       cutTails(*data, Split::Test, *index), true});
}

std::vector<Prediction> answersTo(const Dataset& data,
                                  const std::function<std::string(const Example&)>& intentOf) {
    return transformed(data.rowsOf(Split::Test), [&](std::size_t at) {
        const Example& row = data.examples[at];
        return Prediction{.id = row.id, .intent = intentOf(row), .slots = row.slots};
    });
}

TEST(Causes, EachErrorHasOne) {
    const auto causeOf = [](const char* answer, const char* intent = "fly",
                            const char* gold = "fly") {
        Dataset data = *datasetOf({example("to [new york](city) now", gold, Split::Test)});
        data.traits.outOfScope = "other";
        const auto run = evaluate(std::make_shared<Dataset>(data),
                                  {{data.examples[0].id, intent, example(answer, "").slots}});
        return std::string(nameOf(diagnose(*run, run->outcomes[0]).cause));
    };
    EXPECT_EQ(causeOf("to new york now", "play"), "wrong intent");
    EXPECT_EQ(causeOf("to new york now", "other"), "declined");
    EXPECT_EQ(causeOf("to new york now", "fly", "other"), "answered though out of scope");
    EXPECT_EQ(causeOf("to new york [now](time)"), "slot missed");
    EXPECT_EQ(causeOf("to [new york](city) [now](time)"), "spurious slot");
    EXPECT_EQ(causeOf("to [new york](band) now"), "slot of the wrong type");
    EXPECT_EQ(causeOf("to new [york](city) now"), "slot with wrong edges");
}

TEST(Tails, CutByNearnessAndByUnseenValues) {
    std::vector<Example> rows{example("fly from [oslo](city) to [rome](city)", "fly"),
                              example("play [lima](band)", "play")};
    for (const char* text : {"fly from [Oslo](city) to [rome](city)", "zzz qqq",
                             "fly to [lima](city)", "fly from [bern](city) to [doha](city)"})
        rows.push_back(example(text, "fly", Split::Test));
    for (int row = 0; row < 6; ++row)
        rows.push_back(example(fmt::format("fly {}", row), "fly", Split::Test));
    const DatasetPtr data = datasetOf(rows);
    std::map<std::string, std::vector<std::string>> ids;
    for (const Slice& tail : cutTails(*data, Split::Test, *makeGramIndex(*data, {})))
        ids[tail.name] = tail.ids;
    EXPECT_THAT(ids["familiar"], ElementsAre(data->examples[2].id));
    EXPECT_THAT(ids["unfamiliar"], ElementsAre(data->examples[3].id));
    EXPECT_THAT(ids["one unseen value"], ElementsAre(data->examples[4].id));
    EXPECT_THAT(ids["several unseen values"], ElementsAre(data->examples[5].id));
    EXPECT_EQ(ids["typical"].size(), 8U);
    EXPECT_EQ(ids["no unseen value"].size(), 8U);
}

TEST(Findings, TheBinomialTailIsExact) {
    EXPECT_NEAR(std::exp(findings::logBinomialTail(9, 10, 0.5)), 11.0 / 1024, 1e-12);
    EXPECT_NEAR(findings::logBinomialTail(2000, 2000, 0.1), 2000 * std::log(0.1), 1e-6);
}

TEST(Findings, SayWhenThereAreNoErrorsOrNoTrainingRows) {
    const DatasetPtr data =
        datasetOf({example("hi", "greet", Split::Test), example("bye", "leave", Split::Test)});
    const Findings found = findingsFor(data, answersTo(*data, &Example::intent));
    EXPECT_THAT(found.all, IsEmpty());
    EXPECT_THAT(found.notes, ElementsAre(HasSubstr("no errors"), HasSubstr("no training rows")));
    EXPECT_THAT(summarise(found, "the test set"),
                HasSubstr("Always giving the commonest answer would get 50.0%."));
}

/// Real texts, with a column that says nothing about them.
class PlantedFaults : public ::testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        TAILSCOPE_NEEDS_CORPORA();
        const std::string name = GetParam();
        const bool isBanking = name == "banking77";
        Dataset all;
        for (const Split split : {Split::Train, Split::Test}) {
            const auto path =
                isBanking ? corpora() / "banking77/few-shot" /
                                (split == Split::Train ? "train_10" : "valid")
                          : corpora() / "hwu" / (split == Split::Train ? "test.json" : "dev.json");
            for (Example& row : readExamples({path}, {.split = split}).examples) {
                row.id.clear();
                row.extra =
                    fmt::format(R"({{"channel":"c{}"}})", Random::mix(all.examples.size()) % 20);
                if (split == Split::Test || all.examples.size() < 800)
                    all.examples.push_back(std::move(row));
            }
        }
        data = datasetOf(std::move(all.examples));
        index = makeGramIndex(*data, {});
        tails = cutTails(*data, Split::Test, *index);
        intents = data->intents();
    }

    /// A tenth of the rows get a random wrong intent, and 60% of those in `fault` get `wrong`.
    Findings search(Random& random, const RowFilter& fault, const std::string& wrong = {}) const {
        const auto answer = [&](const Example& row) {
            const bool isPlanted = fault(row) && random.uniform() < 0.6;
            if (!isPlanted && random.uniform() >= 0.1) return row.intent;
            std::string other = isPlanted && !wrong.empty() ? wrong : row.intent;
            while (other == row.intent) other = intents[random.below(intents.size())];
            return other;
        };
        return findFaults({evaluate(data, answersTo(*data, answer)), *index, tails});
    }

    [[nodiscard]] std::int64_t rowsIn(const RowFilter& filter) const {
        return std::ranges::count_if(data->rowsOf(Split::Test),
                                     [&](std::size_t row) { return filter(data->examples[row]); });
    }

    /// One of the first three must be mostly the fault's errors, and have most of them.
    static bool ranksHigh(const Findings& found, const RowFilter& fault) {
        const auto isFault = [&](const Outcome& each) {
            return !each.right && fault(found.run->gold(each));
        };
        const auto planted = std::ranges::count_if(found.run->outcomes, isFault);
        return std::ranges::any_of(
            std::span(found.all).first(std::min<std::size_t>(3, found.all.size())),
            [&](const Finding& each) {
                const auto shared = std::ranges::count_if(
                    each.wrong, [&](std::size_t at) { return isFault(found.run->outcomes[at]); });
                return 2 * shared > planted && 2 * shared > std::ssize(each.wrong);
            });
    }

    DatasetPtr data;
    std::unique_ptr<TextIndex> index;
    std::vector<Slice> tails;
    std::vector<std::string> intents;
};

TEST_P(PlantedFaults, AreAmongTheFirstThree) {
    Random random(1);
    const Rows tested = data->rowsOf(Split::Test);
    std::map<std::string, int> found;
    for (int trial = 0; trial < 10; ++trial) {
        const auto anyRow = [&]() -> const Example& {
            return data->examples[tested[random.below(tested.size())]];
        };
        Slice word;
        Slice intent;
        while (word.phrase.empty() || rowsIn(inSlice(word)) < 30 || rowsIn(inSlice(word)) > 200) {
            const std::string& text = anyRow().text;
            const std::vector<Span> words = splitOnSpace(text);
            word.phrase = words[random.below(words.size())].of(text);
        }
        while (intent.label.empty() || rowsIn(inSlice(intent)) < 20) intent.label = anyRow().intent;
        const std::string rival = intents[intents[trial] == intent.label ? 10 : trial];
        const std::map<std::string, Slice> faults{
            {"word", word},
            {"column", {.column = "channel", .value = fmt::format("c{}", trial)}},
            {"short", {.maxWords = 4 + trial % 2}},
            {"pair", intent}};
        for (const auto& [kind, slice] : faults) {
            const Findings result = search(random, inSlice(slice), kind == "pair" ? rival : "");
            found[kind] += ranksHigh(result, inSlice(slice)) ? 1 : 0;
            std::int64_t explained = 0;
            for (const Finding& each : result.all) explained += each.errors;
            EXPECT_LE(explained, result.errors);
        }
    }
    for (const auto& [kind, times] : found) EXPECT_GE(times, 9) << kind;
    RecordProperty("found", ::testing::PrintToString(found));
}

TEST_P(PlantedFaults, RandomErrorsRarelyGiveASliceOrAPair) {
    Random random(2);
    int alarms = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const Findings result = search(random, [](const Example& /*row*/) { return false; });
        alarms += std::ranges::any_of(result.all,
                                      [](const Finding& each) {
                                          return each.slice || each.key.starts_with("pair");
                                      })
                      ? 1
                      : 0;
    }
    EXPECT_LE(alarms, 5);
    RecordProperty("alarms", alarms);
}

TEST_P(PlantedFaults, ASavedSliceHasTheFindingsRowsAndAFixMakesItGone) {
    Random random(3);
    const Findings before = search(random, inSlice({.phrase = "what is"}));
    ASSERT_FALSE(before.all.empty());
    EXPECT_THAT(before.all[0].title, HasSubstr("that say “what is”"));
    EXPECT_EQ(outcomesWhere(*before.run, inSlice(before.all[0].slice.value())),
              before.all[0].outcomes);
    EXPECT_EQ(followUp(before, before)[0].status, "still there");
    EXPECT_EQ(
        followUp(before, search(random, [](const Example& /*row*/) { return false; }))[0].status,
        "gone");
}

INSTANTIATE_TEST_SUITE_P(Corpora, PlantedFaults, ::testing::Values("banking77", "hwu"),
                         [](const auto& each) { return std::string(each.param); });

/// Six intents of 30 training phrases and 30 test phrases, each with its own words.
std::vector<Example> shopRows() {
    Random random(1);
    std::vector<Example> rows;
    for (int row = 0; row < 360; ++row) {
        const auto word = [&] {
            return fmt::format("{:05x}", Random::mix(10 * (row % 6) + random.below(8)) >> 44);
        };
        rows.push_back(example(fmt::format("{} {} {} {}", word(), word(), word(), row),
                               fmt::format("i{}", row % 6),
                               row < 180 ? Split::Train : Split::Test));
    }
    return rows;
}

TEST(Findings, OfferToMergeIntentsWhoseTrainingRowsOverlap) {
    std::vector<Example> rows = shopRows();
    for (std::size_t row = 0; row < rows.size(); row += 12) rows[row].intent = "twin";
    const DatasetPtr data = datasetOf(rows);
    const Findings found = findingsFor(data, answersTo(*data, [](const Example& row) {
                                           return row.intent == "twin" ? "i0" : row.intent;
                                       }));
    ASSERT_EQ(found.all.size(), 1U);
    EXPECT_EQ(found.all[0].title, "twin is taken for i0 15 times.");
    EXPECT_EQ(found.all[0].next.title(), "Merge twin into i0");
    EXPECT_EQ(found.all[0].share, 1);
}

TEST(Findings, TraceErrorsToMislabelledTrainingRows) {
    std::vector<Example> rows = shopRows();
    std::map<std::string, std::string> copied;
    for (std::size_t row = 180; row < 184; ++row) {
        copied[rows[row].text] = rows[row + 1].intent;
        rows.push_back(
            example(rows[row].text + ' ' + static_cast<char>('w' + row % 4), rows[row + 1].intent));
    }
    const DatasetPtr data = datasetOf(rows);
    const Findings found =
        findingsFor(data, answersTo(*data, [&](const Example& row) {
                        return copied.contains(row.text) ? copied[row.text] : row.intent;
                    }));
    ASSERT_EQ(found.all.size(), 1U);
    EXPECT_EQ(found.all[0].kind, "labels");
    EXPECT_THAT(found.all[0].trainingRows, ElementsAre(360, 361, 362, 363));
}

}  // namespace
}  // namespace tailscope::test
