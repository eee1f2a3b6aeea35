#include "core/analysis/gate/gate.h"

#include "core/present/gate_output.h"
#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Gate : public ::testing::Test {
protected:
    [[nodiscard]] GateRules rulesFrom(std::string_view yaml) const {
        return readGateRules(folder.write("gate.yml", yaml));
    }

    [[nodiscard]] std::vector<std::string> failed(const EvaluationPtr& run,
                                                  const EvaluationPtr& baseline,
                                                  std::string_view yaml = {}) const {
        const GateRules given = yaml.empty() ? GateRules{defaultGateRules()} : rulesFrom(yaml);
        std::vector<std::string> titles;
        for (const GateCheck& check : judgeGate(run, baseline, given.rules, given.slices).checks) {
            if (!check.failure.empty()) titles.push_back(check.title());
        }
        return titles;
    }

    TemporaryFolder folder;
    DatasetPtr rows = numberedRows(200);
};

TEST_F(Gate, LetsNoiseThroughAndStopsARealDrop) {
    const EvaluationPtr baseline = wrongOn(rows, 0, 10);
    // 10 fixed against 13 broken has p = 0.68 in McNemar's exact test; 0 against 20, 2e-6.
    EXPECT_THAT(failed(wrongOn(rows, 10, 23), baseline), IsEmpty());
    EXPECT_THAT(failed(wrongOn(rows, 0, 30), baseline), ElementsAre("overall", "label right"));
    EXPECT_THAT(failed(baseline, wrongOn(rows, 0, 30)), IsEmpty());
}

TEST_F(Gate, PassesAScoreThatEqualsItsLimit) {
    const EvaluationPtr baseline = wrongOn(rows, 0, 10);
    EXPECT_THAT(failed(wrongOn(rows, 0, 14), baseline, "max-drop: 2%\nmin: 0.93"), IsEmpty());
    EXPECT_THAT(failed(wrongOn(rows, 0, 15), baseline, "max_drop: 0.02"), ElementsAre("overall"));
    EXPECT_THAT(failed(wrongOn(rows, 0, 15), nullptr, "min: 0.93"), ElementsAre("overall"));
}

TEST_F(Gate, FindsADropThatTheAverageHides) {
    // Rows 190 to 199 break while the first ten are fixed.
    EXPECT_THAT(failed(wrongOn(rows, 190, 200), wrongOn(rows, 0, 10),
                       "max-drop: 0\nslices:\n  late: {where: {text: row 19}, max-drop: 0.1}"),
                ElementsAre("slice late"));
}

TEST_F(Gate, PrefersALabelsOwnLimitToTheGeneralOne) {
    const EvaluationPtr run = wrongOn(rows, 0, 20);
    EXPECT_THAT(failed(run, nullptr, "labels: {'*': {min: 1}}"), ElementsAre("label right"));
    EXPECT_THAT(failed(run, nullptr, "labels: {'*': {min: 1}, right: {min: 0.9}}"), IsEmpty());
}

TEST_F(Gate, RefusesRulesThatWouldCheckNothing) {
    const auto judging = [this](const char* yaml) {
        return [this, yaml] { std::ignore = failed(wrongOn(rows, 0, 0), nullptr, yaml); };
    };
    EXPECT_THAT(judging("labels: {rihgt: {min: 1}}"), refusedWith("Did you mean right?"));
    EXPECT_THAT(judging("segments: {tail: {min: 1}}"), refusedWith("`enrich`"));
    EXPECT_THAT(judging("segments: {'*': {min: 1}}"), refusedWith("would check nothing"));
    EXPECT_THAT(judging("max-drop: 0.1"), refusedWith("--baseline"));
    EXPECT_THAT(judging("min: 0.5\nmax-dorp: 0.1"), refusedWith("line 2"));
    EXPECT_THAT(judging("min: 90"), refusedWith("from 0 to 1"));
    EXPECT_THAT(judging("# To do\n"), refusedWith("gate.yml"));
    EXPECT_THAT(judging("labels:\n\tright: {min: 1}"), refusedWith("tab"));
    EXPECT_THAT(judging("max-drop: 1"), refusedWith("1%"));
    EXPECT_THAT(judging("min: nan"), refusedWith("from 0 to 1"));
    EXPECT_THAT(judging("min: 0.1\nmin: 0.9"), refusedWith("twice"));
    EXPECT_THAT(judging("labels:\n  *: {min: 1}"), refusedWith("needs quotes"));
}

TEST_F(Gate, SaysWhatDropItCouldHaveFound) {
    const GateResult result =
        judgeGate(wrongOn(rows, 0, 0), wrongOn(rows, 0, 0), defaultGateRules(), {});
    EXPECT_EQ(result.checks.at(0).difference.detectableDrop, 6.0 / 200);
    EXPECT_THAT(describePower(result), ::testing::Contains(HasSubstr("3.0 points")));
}

TEST_F(Gate, KeepsUsersTextAsText) {
    const std::string label = "<b>&\"x\"|";
    const DatasetPtr marked =
        datasetOf({example("mail ann@example.com | <img src=x>", label, Split::Test)});
    const GateResult result = judgeGate(wrongOn(marked, 0, 1), wrongOn(marked, 0, 0),
                                        rulesFrom("labels: {'*': {max-drop: 0}}").rules, {});
    EXPECT_THAT(toJunit(result), AllOf(HasSubstr(R"(name="&lt;b&gt;&amp;&quot;x&quot;|")"),
                                       HasSubstr(R"(tests="1" failures="1")")));
    EXPECT_THAT(toMarkdown(result),
                AllOf(HasSubstr("`mail [e-mail] \\| <img src=x>`"), Not(HasSubstr("example.com"))));
    EXPECT_THAT(toMarkdown(result, false), HasSubstr("ann@example.com"));
}

}  // namespace
}  // namespace tailscope::test
