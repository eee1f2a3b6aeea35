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
    static TrainingExample example(const std::string& program, const std::string& text = "") {
        return {{.text = text}, readProgram(program), GetParam()};
    }

    /// The canonical form of what a parser writes, making each move that it is taught.
    static std::string written(const Grammar& grammar, const TrainingExample& example) {
        Derivation derivation(grammar, example.source);
        while (!derivation.isDone()) {
            const std::optional<Move> move = derivation.towards(example.tree);
            if (!move || !derivation.admits(*move) || !derivation.allows(*move))
                return "stuck at " + derivation.text();
            derivation.apply(*move);
        }
        return canonical(derivation.text());
    }

    static void expectRoundTrips(const std::vector<TrainingExample>& examples,
                                 const std::vector<std::string>& expected) {
        const Grammar grammar(Grammar(GetParam(), examples).toJson());
        for (std::size_t at = 0; at < examples.size(); ++at)
            ASSERT_EQ(written(grammar, examples[at]), expected[at]);
    }

    /// Whether it can write the program at all, and whether under its constraints.
    static std::pair<bool, bool> reaches(const std::vector<TrainingExample>& examples,
                                         const TrainingExample& wanted) {
        Reach reach;
        reach.add(Grammar(GetParam(), examples), wanted);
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
                const bool refers = entry.kind == TreeNodeKind::Reference && entry.label.empty();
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
    std::vector<TrainingExample> examples;
    std::vector<std::string> expected;
    for (const Example& turn :
         readExamples({corpora() / "smcalflow/valid.dataflow_dialogues.jsonl.zip"}, {}).examples) {
        examples.emplace_back(turn, readProgram(turn.program), GetParam());
        expected.push_back(canonical(turn.program));
    }
    ASSERT_EQ(examples.size(), 13'496U);
    expectRoundTrips(examples, expected);
}

TEST_P(EachNotation, TheProgramsOfBothVersionsComeBackAsTheOfficialScorerHasThem) {
    TAILSCOPE_NEEDS_CORPORA();
    std::vector<TrainingExample> examples;
    std::vector<std::string> expected;
    for (auto& [program, official] : validationPrograms(expectedAnswers())) {
        examples.emplace_back(Example(), program, GetParam());
        expected.push_back(std::move(official));
    }
    expectRoundTrips(examples, expected);
}

TEST_P(EachNotation, RandomProgramsSurviveToo) {
    ProgramWriter writer(5);
    std::vector<TrainingExample> examples;
    std::vector<std::string> expected;
    while (examples.size() < 2000) {
        const std::string program = writer.expression(4);
        examples.push_back(example(program, "a  b é"));
        expected.push_back(canonical(program));
    }
    expectRoundTrips(examples, expected);
}

TEST_P(EachNotation, ANodeThatFillsTwoArgumentsKeepsBoth) {
    const std::string program = "(let (x0 (Now)) (Foo x0 x0))";
    expectRoundTrips({example(program)}, {program});
}

TEST_P(EachNotation, CopiesAWordThatTrainingNeverHadWithItsSpacing) {
    const std::vector examples{example(R"((Find "lunch"))", "find lunch")};
    const Grammar grammar(GetParam(), examples);
    EXPECT_EQ(written(grammar, example(R"((Find "Jo's follow-up"))", "find Jo's follow-up now")),
              R"((Find "Jo's follow-up"))");
    EXPECT_EQ(reaches(examples, example(R"((Find "dinner"))", "find lunch")),
              std::pair(false, false));
}

TEST_P(EachNotation, TheConstraintsRefuseAnArgumentThatDoesNotFit) {
    const std::vector examples{example("(At (Noon) (Oslo))"), example("(At (Night) (Rome))")};
    EXPECT_EQ(reaches(examples, example("(At (Noon) (Rome))")), std::pair(true, true));
    EXPECT_EQ(reaches(examples, example("(At (Oslo) (Noon))")), std::pair(true, false));
    EXPECT_FALSE(reaches(examples, example("(At (Noon))")).second);
    EXPECT_EQ(reaches(examples, example("(At (Noon) (Lima))")), std::pair(false, false));
}

TEST_P(EachNotation, ASlotTakesWhatOneOfTheSameTypeTook) {
    std::vector<TrainingExample> examples;
    for (const char* program : {"(From (Noon))", "(From (Night))", "(From (Dawn))", "(To (Noon))",
                                "(To (Night))", "(In (Oslo))"})
        examples.push_back(example(program));
    EXPECT_TRUE(reaches(examples, example("(To (Dawn))")).second);
    EXPECT_FALSE(reaches(examples, example("(To (Oslo))")).second);
}

TEST_P(EachNotation, WhateverTheConstraintsAllowIsWellFormed) {
    std::vector<TrainingExample> examples;
    for (const char* program :
         {"(let (x0 (Now)) (do (At x0 3L) (At x0 4.5)))", R"((do (Find "a b") (Now)))",
          "(do (Now) (do (Now) (Foo :a (Now) :b 1)))", "(let (x0 (Find \"c\")) (do x0 x0))"})
        examples.push_back(example(program));
    const Grammar grammar(GetParam(), examples);
    Random random(3);
    int finished = 0;
    for (int trial = 0; trial < 500; ++trial) {
        Derivation derivation(grammar, examples[0].source);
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
