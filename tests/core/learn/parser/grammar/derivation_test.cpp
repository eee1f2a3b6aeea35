#include "core/learn/parser/grammar/derivation.h"

#include "core/formats/formats.h"
#include "core/program/printer.h"
#include "tests/core/program/random_programs.h"
#include "tests/core/program/validation_programs.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using namespace parsing;

class EachNotation : public ::testing::TestWithParam<Notation> {
protected:
    static Lesson lesson(const std::string& program, const std::string& text = "") {
        return {{.text = text}, readProgram(program), GetParam()};
    }

    /// The canonical form of what a parser writes, making each move that it is taught.
    static std::string written(const Grammar& grammar, const Lesson& lesson) {
        Derivation derivation(grammar, lesson.source);
        while (!derivation.isDone()) {
            const std::optional<Move> move = derivation.towards(lesson.tree);
            if (!move || !derivation.admits(*move) || !derivation.allows(*move))
                return "stuck at " + derivation.text();
            derivation.apply(*move);
        }
        return canonical(derivation.text());
    }

    static void expectRoundTrips(const std::vector<Lesson>& lessons,
                                 const std::vector<std::string>& expected) {
        const Grammar grammar(Grammar(GetParam(), lessons).toJson());
        for (std::size_t at = 0; at < lessons.size(); ++at)
            ASSERT_EQ(written(grammar, lessons[at]), expected[at]);
    }

    /// Whether it can write the program at all, and whether under its constraints.
    static std::pair<bool, bool> reaches(const std::vector<Lesson>& lessons, const Lesson& wanted) {
        Reach reach;
        reach.add(Grammar(GetParam(), lessons), wanted);
        return {reach.byWriting == 1, reach.constrained == 1};
    }

    /// A random one of the moves that the constraints allow, if there is any.
    static std::optional<Move> anyMove(const Derivation& derivation, Random& random) {
        const Grammar& grammar = derivation.grammar();
        const bool isGraph = grammar.notation() == Notation::Graph;
        std::vector<Move> moves;
        const auto offer = [&](const Move& move) {
            if (derivation.admits(move) && derivation.allows(move)) moves.push_back(move);
        };
        for (const int head : isGraph && !derivation.open().empty()
                                  ? derivation.open()
                                  : std::vector{derivation.innermost()}) {
            for (int symbol = 0; symbol < grammar.size(); ++symbol) {
                const auto& entry = grammar[symbol];
                const bool refers = entry.kind == TwigKind::Reference && entry.label.empty();
                for (int node = 0; refers && node < std::ssize(derivation.nodes()); ++node)
                    offer({symbol, head, {}, node});
                if (!refers && symbol != grammar.copied()) offer({symbol, head, entry.label});
            }
        }
        if (moves.empty()) return std::nullopt;
        return moves[random.below(moves.size())];
    }
};

INSTANTIATE_TEST_SUITE_P(Of, EachNotation,
                         ::testing::Values(Notation::Graph, Notation::Lispress, Notation::Terse),
                         [](const auto& test) { return std::to_string(test.index); });

TEST_P(EachNotation, EveryValidationTurnSurvivesItsEncoding) {
    TAILSCOPE_NEEDS_CORPORA();
    std::vector<Lesson> lessons;
    std::vector<std::string> expected;
    for (const Example& turn :
         readExamples({corpora() / "smcalflow/valid.dataflow_dialogues.jsonl.zip"}, {}).examples) {
        lessons.emplace_back(turn, readProgram(turn.program), GetParam());
        expected.push_back(canonical(turn.program));
    }
    ASSERT_EQ(lessons.size(), 13'496U);
    expectRoundTrips(lessons, expected);
}

TEST_P(EachNotation, TheProgramsOfBothVersionsComeBackAsTheOfficialScorerHasThem) {
    TAILSCOPE_NEEDS_CORPORA();
    std::vector<Lesson> lessons;
    std::vector<std::string> expected;
    for (auto& [program, official] : validationPrograms(expectedAnswers())) {
        lessons.emplace_back(Example(), program, GetParam());
        expected.push_back(std::move(official));
    }
    expectRoundTrips(lessons, expected);
}

TEST_P(EachNotation, RandomProgramsSurviveToo) {
    ProgramWriter writer(5);
    std::vector<Lesson> lessons;
    std::vector<std::string> expected;
    while (lessons.size() < 2000) {
        const std::string program = writer.expression(4);
        lessons.push_back(lesson(program, "a  b é"));
        expected.push_back(canonical(program));
    }
    expectRoundTrips(lessons, expected);
}

TEST_P(EachNotation, ANodeThatFillsTwoArgumentsKeepsBoth) {
    const std::string program = "(let (x0 (Now)) (Foo x0 x0))";
    expectRoundTrips({lesson(program)}, {program});
}

TEST_P(EachNotation, CopiesAWordThatTrainingNeverHadWithItsSpacing) {
    const std::vector lessons{lesson(R"((Find "lunch"))", "find lunch")};
    const Grammar grammar(GetParam(), lessons);
    EXPECT_EQ(written(grammar, lesson(R"((Find "Jo's follow-up"))", "find Jo's follow-up now")),
              R"((Find "Jo's follow-up"))");
    EXPECT_EQ(reaches(lessons, lesson(R"((Find "dinner"))", "find lunch")),
              std::pair(false, false));
}

TEST_P(EachNotation, TheConstraintsRefuseAnArgumentThatDoesNotFit) {
    const std::vector lessons{lesson("(At (Noon) (Oslo))"), lesson("(At (Night) (Rome))")};
    EXPECT_EQ(reaches(lessons, lesson("(At (Noon) (Rome))")), std::pair(true, true));
    EXPECT_EQ(reaches(lessons, lesson("(At (Oslo) (Noon))")), std::pair(true, false));
    EXPECT_FALSE(reaches(lessons, lesson("(At (Noon))")).second);
    EXPECT_EQ(reaches(lessons, lesson("(At (Noon) (Lima))")), std::pair(false, false));
}

TEST_P(EachNotation, ASlotTakesWhatOneOfTheSameTypeTook) {
    std::vector<Lesson> lessons;
    for (const char* program : {"(From (Noon))", "(From (Night))", "(From (Dawn))", "(To (Noon))",
                                "(To (Night))", "(In (Oslo))"})
        lessons.push_back(lesson(program));
    EXPECT_TRUE(reaches(lessons, lesson("(To (Dawn))")).second);
    EXPECT_FALSE(reaches(lessons, lesson("(To (Oslo))")).second);
}

TEST_P(EachNotation, WhateverTheConstraintsAllowIsWellFormed) {
    std::vector<Lesson> lessons;
    for (const char* program :
         {"(let (x0 (Now)) (do (At x0 3L) (At x0 4.5)))", R"((do (Find "a b") (Now)))",
          "(do (Now) (do (Now) (Foo :a (Now) :b 1)))", "(let (x0 (Find \"c\")) (do x0 x0))"})
        lessons.push_back(lesson(program));
    const Grammar grammar(GetParam(), lessons);
    Random random(3);
    int finished = 0;
    for (int trial = 0; trial < 500; ++trial) {
        Derivation derivation(grammar, lessons[0].source);
        for (int step = 0; step < grammar.longest() && !derivation.isDone(); ++step) {
            if (const std::optional<Move> move = anyMove(derivation, random))
                derivation.apply(*move);
        }
        if (!derivation.isDone()) continue;
        ++finished;
        ASSERT_TRUE(tryReadProgram(derivation.text())) << derivation.text();
    }
    EXPECT_GT(finished, 100);
}

}  // namespace
}  // namespace tailscope::test
