// Times a parser on single turns, as the window asks for them, and then on all of them at once.
//
//   parse_bench MODEL TURNS.jsonl

#include <algorithm>
#include <fmt/format.h>
#include <iostream>

#include "core/base/stopwatch.h"
#include "core/formats/formats.h"
#include "core/learn/parser/parser.h"

using namespace tailscope;

int main(int count, char** words) try {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.size() != 2) throw InputError("Usage: parse_bench MODEL TURNS.jsonl");
    const Parser parser(arguments[0]);
    std::vector<Example> turns = readExamples({arguments[1]}, {}).examples;
    turns.resize(std::min<std::size_t>(turns.size(), 500));

    std::vector<double> times;
    for (const Example& turn : turns) {
        const Stopwatch watch;
        std::ignore = parser.parse({turn}, {.wanted = 5});
        times.push_back(1000 * watch.seconds());
    }
    const double first = times.front();
    std::ranges::sort(times);
    const Stopwatch watch;
    std::ignore = parser.parse(turns, parser.settings());
    std::cout << fmt::format(
        "One turn and its runners-up: first {:.0f} ms, median {:.0f} ms, 95% within {:.0f} ms, "
        "slowest {:.0f} ms.\nIn a batch: {:.0f} turns a second.\n",
        first, times[times.size() / 2], times[times.size() * 95 / 100], times.back(),
        static_cast<double>(turns.size()) / watch.seconds());
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
