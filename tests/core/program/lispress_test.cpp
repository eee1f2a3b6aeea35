#include <nlohmann/json.hpp>

#include "core/program/export.h"
#include "core/program/printer.h"
#include "core/program/reader.h"
#include "tests/core/program/random_programs.h"
#include "tests/core/program/validation_programs.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string nested(std::size_t depth, const char* opening = "(f ") {
    std::string text;
    for (std::size_t level = 0; level < depth; ++level) text += opening;
    return text + std::string(depth, ')');
}

TEST(Canonical, FollowsTheScorersRules) {
    for (const auto& [input, expected] : std::vector<std::pair<std::string, std::string>>{
             {"(f 1e3 0.25 0.24 007L)", "(f 1000.0 0.2 0.2 7L)"},
             {"(f foo)", "(f (foo))"},
             {"(Foo :b 1 :a 2)", "(Foo :a 2.0 :b 1.0)"},
             {"(Foo 0 :b 1 :a 2)", "(Foo 0.0 :b 1.0 :a 2.0)"},
             {"(f :b 1 :a 2)", "(f (:b) 1.0 (:a) 2.0)"},
             {"(let (y (A)) (f y))", "(f (A))"},
             {"(let (x0 (A)) (f (B)))", "(do (A) (f (B)))"},
             {"(f (g (let (z (A)) (h z z))))", "(let (x0 (A)) (f (g (h x0 x0))))"},
             {"(let (p (A) q (B)) (Foo :b (f p p) :a (f q q)))",
              "(let (x0 (B) x1 (A)) (Foo :a (f x0 x0) :b (f x1 x1)))"},
             {"(Foo :nonEmptyBase (A))", "(let (x0 (A)) (Foo :nonEmptyBase x0 :nonEmptyBase x0))"},
             {"(f (A) (A))", "(f (A) (A))"},
             {R"((f " lunch " "é😀"))", R"((f "lunch" "\u00e9\ud83d\ude00"))"},
             {R"((f #(Number 3) #(String "a") #(Boolean true) #(Name Kim Lee)))",
              R"((f 3.0 "a" true #(Name "Kim Lee")))"},
             {R"((get (A) #(Path "id")))", "(:id (A))"},
             {"(f (lambda (^Event e) (g e e)))", "(f (lambda (^Event x0) (g x0 x0)))"},
             {"(lambda (^T e) (let (y (g e)) (h y y)))",
              "(lambda (^T x0) (let (x1 (g x0)) (h x1 x1)))"},
             {"( )", "()"},
             {"(f ( ))", "(f ())"},
             {"(f  x3", "(f  x3"}}) {
        EXPECT_EQ(canonical(input), expected) << input;
    }
}

TEST(Canonical, EqualsTheOfficialScorersOnEveryValidationProgram) {
    TAILSCOPE_NEEDS_CORPORA();
    const auto programs = validationPrograms(expectedAnswers());
    EXPECT_EQ(programs.size(), 21'768);
    for (const auto& [program, expected] : programs) {
        ASSERT_EQ(canonical(program), expected);
        ASSERT_EQ(canonical(expected), expected);
        ASSERT_EQ(readProgram(printIndented(program, 40)), program);
    }
}

TEST(Reader, SaysWhereAndWhat) {
    for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "Column 1: there is no program"},
             {"(f (é (g)", "Column 4: this ( is never closed"},
             {"(é))", "Column 4: this ) closes nothing"},
             {"(f\n  \"abc)", "Line 2, column 3: this string has no closing quote"},
             {R"((f "\q"))", "Column 4: this string has"},
             {"(let (x0 (A)) (f x1))", "Column 18: no let binds x1"},
             {"(f (let (x0 (A)) x0) x0)", "Column 22: no let binds x0"},
             {"(Foo :a)", "Column 6: :a has no value"},
             {"(let (x0) x0)", "Column 9: an expression is missing"},
             {"(f ^)", "Column 5: a type must follow"},
             {"((f))", "Column 2: a function's name"},
             {"(f #x)", "Column 5: a value is written"},
             {"(A) (B)", "Column 5: the program has ended"},
             {"(f \xff)", "Column 4: this is not valid UTF-8"}}) {
        EXPECT_THAT([&input] { readProgram(input); }, refusedWith(message)) << input;
    }
}

TEST(Reader, MakesEachUseOfAVariableOneMoreEdge) {
    const std::string text = "(let (now (Now)) (Foo now :end now))";
    const Program program = readProgram(text);
    ASSERT_EQ(program.size(), 2);
    EXPECT_TRUE(program.isShared(0));
    EXPECT_EQ(program.node(0).span.of(text), "(Now)");
    const std::vector<Argument> arguments = program.argumentsOf(program.root());
    ASSERT_EQ(arguments.size(), 2);
    EXPECT_EQ(arguments[1].span, (Span{31, 34}));
    EXPECT_EQ(labelOf(arguments, 0), "1");
    EXPECT_EQ(labelOf(arguments, 1), "end");
}

TEST(Reader, RefusesNestingPastTheLimitHoweverItIsWritten) {
    EXPECT_EQ(readProgram(nested(maxProgramDepth)).size(), maxProgramDepth);
    for (const std::string& text :
         {nested(maxProgramDepth + 1), nested(1'000'000), nested(9000, "(let (x "),
          nested(9000, "(lambda (x) "), nested(9000, "^T "), heavilyShared(600, "(A)"),
          "^" + std::string(1'000'000, '(')}) {
        EXPECT_THAT([&text] { readProgram(text); }, refusedWith("more than 500 deep"));
    }
}

TEST(Printer, IsLinearInHeavySharing) {
    const Program program = readProgram(heavilyShared(499, "(A)"));
    EXPECT_LT(canonical(program).size(), 20'000);
    EXPECT_EQ(readProgram(print(program)), program);
    EXPECT_EQ(toJson(program)["edges"].size(), 998);
}

TEST(Printer, BreaksOnlyWhatDoesNotFit) {
    EXPECT_EQ(printIndented(readProgram("(let (a (Now)) (Between :from a :to (plus a 1)))"), 24),
              "(let\n  (x0 (Now))\n  (Between\n    :from x0\n    :to (plus x0 1)))");
}

TEST(Printer, GivesBackTheGraphAndTheCanonicalFormIsAFixedPoint) {
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        const std::string text = ProgramWriter(seed).expression(5);
        const Program program = readProgram(text);
        ASSERT_EQ(readProgram(print(program)), program) << text;
        ASSERT_EQ(readProgram(printIndented(program, seed % 60)), program) << text;
        ASSERT_EQ(canonical(readProgram(canonical(program))), canonical(program)) << text;
    }
}

TEST(Functions, AreNotTypesOrWordsInStrings) {
    const std::string text = R"lisp((Yield (^(Event) find "(Tomorrow)" (Today) (Today))))lisp";
    EXPECT_THAT(functionsIn(text), ElementsAre("Today", "Yield", "find"));
    EXPECT_TRUE(hasFunction(text, "Today"));
    for (const char* absent : {"Tomorrow", "Event", "To"}) EXPECT_FALSE(hasFunction(text, absent));
    EXPECT_FALSE(hasFunction("(Today", "Today"));
}

TEST(Export, KeepsUsersTextAsTextInDot) {
    const std::string dot = toDot(readProgram(R"((let (a "x\" &lt; \\N") (f a a)))"));
    EXPECT_THAT(dot, HasSubstr(R"(label="\"x\\\" &amp;lt; \\\\N\"")"));
    EXPECT_THAT(dot, HasSubstr("n1 -> n0 [label=\"1\"];\n  n1 -> n0 [label=\"2\"];"));
}

}  // namespace
}  // namespace tailscope::test
