#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"

namespace tailscope::test {

/// Writes well-formed Lispress that uses every part of the syntax, from few enough names that two
/// programs are often alike.
class ProgramWriter {
public:
    explicit ProgramWriter(std::uint64_t seed) : random_(seed) {}

    std::string expression(int depth) {
        const std::string type = pick({"", "", "", "", "^Date ", "^(List Event) "});
        if (!variables_.empty() && random_.below(3) == 0) return pick(variables_);
        if (depth == 0 || random_.below(6) == 0) {
            return type + pick({"1", "-2.25", "1e3", "007L", "true", "()", "(Now)", "foo",
                                R"("a b")", R"(" é\n😀 ")", R"(#(Path "start"))",
                                "#(List[Path] [])", "#(Name two words)"});
        }
        const std::size_t form = random_.below(8);
        return type + (form < 2 ? binding(depth, form == 0) : call(depth));
    }

private:
    std::string pick(const std::vector<std::string>& choices) {
        return choices[random_.below(choices.size())];
    }

    std::string binding(int depth, bool isLambda) {
        const std::string name = pick({"x0", "x1", "y"});
        const std::string start =
            isLambda ? "(lambda (^Event " + name : "(let (" + name + ' ' + expression(depth - 1);
        variables_.push_back(name);
        const std::string body = expression(depth - 1);
        variables_.pop_back();
        return start + ") " + body + ')';
    }

    std::string call(int depth) {
        std::string text =
            '(' + pick({"f", "&", "do", "get", ":id 1", "Foo", "Bar", "^(A (B C)) Foo"});
        const bool named = random_.below(3) == 0;
        for (std::size_t left = random_.below(4); left > 0; --left) {
            text += named ? pick({" :a ", " :b ", " :nonEmptyBase "}) : " ";
            text += expression(depth - 1);
        }
        return text + ')';
    }

    Random random_;
    std::vector<std::string> variables_;
};

/// Each level uses the one below it twice, so it unfolds to 2^levels nodes.
inline std::string heavilyShared(int levels, const std::string& leaf) {
    std::string text = "(let (v " + leaf;
    for (int level = 0; level < levels; ++level) text += " v (f v v)";
    return text + ") v)";
}

}  // namespace tailscope::test
