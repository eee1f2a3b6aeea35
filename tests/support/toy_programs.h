#pragma once

#include <array>
#include <fmt/format.h>
#include <vector>

#include "core/data/example.h"

namespace tailscope::test {

/// 125 turns of five kinds, of which the last 25 are test rows with names that the rest lack. They
/// have copied strings and numbers, a shared node, a lambda, and a turn that needs its context.
inline std::vector<Example> toyTurns() {
    constexpr std::array names{"Ann",  "Bo",  "Cy Young", "Di",  "Ed",  "Flo", "Gus O'Neil",
                               "Hal",  "Ida", "Jo-Ann",   "Kit", "Lou", "Max", "Ned Kelly",
                               "Otto", "Pia", "Quin",     "Ray", "Sue", "Tom", "Uma",
                               "Vic",  "Wes", "Xan Li",   "Yul"};
    std::vector<Example> rows;
    for (std::size_t at = 0; at < names.size(); ++at) {
        const auto add = [&](std::string text, std::string program,
                             std::vector<Turn> context = {}) {
            rows.push_back({.text = std::move(text),
                            .split = at < 20 ? Split::Train : Split::Test,
                            .context = std::move(context),
                            .program = std::move(program)});
        };
        const std::string name = names.at(at);
        const std::string person = fmt::format(R"((Person "{}"))", name);
        const std::string day = at % 2 == 0 ? "today" : "tomorrow";
        const std::string date = at % 2 == 0 ? "(Today)" : "(Tomorrow)";
        add(fmt::format("who is the boss of {} ?", name),
            fmt::format("(Yield (FindManager {}))", person));
        add(fmt::format("meet {} {} at {}", name, day, at + 1),
            fmt::format("(Yield (Create (& (With {}) (At {} {}L))))", person, date, at + 1));
        add(fmt::format("invite {} and their boss", name),
            fmt::format("(let (x0 {}) (Yield (Create (& (With x0) (With (FindManager x0))))))",
                        person));
        add(fmt::format("tell my boss about {} {}", name, day),
            fmt::format("(Yield (Filter {} (lambda (^Event x0) (Has x0 {}))))", date, person));
        add("yes please", fmt::format("(Yield (Delete (With {})))", person),
            {{"user", "drop my lunch"}, {"agent", fmt::format("The one with {} ?", name)}});
    }
    return rows;
}

}  // namespace tailscope::test
