// How long a program's layout takes and how many of its edges cross, on random DAGs and on the
// validation programs in TAILSCOPE_EXPECTED. Fails if one of those takes longer than a frame.

#include <algorithm>
#include <fmt/format.h>
#include <iostream>

#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "tests/core/program/layout_inputs.h"

namespace tailscope {
namespace {

constexpr double frameMilliseconds = 16;

struct Measured {
    std::size_t nodes = 0;
    std::size_t crossings = 0;
    double milliseconds = 0;
};

/// The median of five runs, so that one pause of the machine does not count.
Measured measure(const Program& program) {
    const std::vector<dag::NodeExtent> shapes = test::shapesOf(program);
    std::array<double, 5> times{};
    dag::Layout layout;
    for (double& time : times) {
        const Stopwatch watch;
        layout = dag::layOut(program, shapes);
        time = 1000 * watch.seconds();
    }
    std::ranges::sort(times);
    return {program.size(), dag::crossingsIn(layout), times[times.size() / 2]};
}

void report(std::string_view what, const Measured& measured) {
    std::cout << fmt::format("{:<28}{:>7} nodes{:>10.3f} ms{:>10} crossings\n", what,
                             measured.nodes, measured.milliseconds, measured.crossings);
}

bool measureValidation(const std::filesystem::path& folder) {
    const auto programs = test::validationPrograms(folder);
    if (programs.empty()) return false;
    std::vector<Measured> all(programs.size());
    std::ranges::transform(programs, all.begin(), measure, &test::ValidationProgram::program);
    const Measured slowest = std::ranges::max(all, {}, &Measured::milliseconds);
    report("Largest program", std::ranges::max(all, {}, &Measured::nodes));
    report("Slowest program", slowest);
    report("Most crossings", std::ranges::max(all, {}, &Measured::crossings));
    const auto crossed = std::ranges::count_if(all, [](auto each) { return each.crossings > 0; });
    std::cout << fmt::format("{} of {} programs have a crossing\n", crossed, all.size());
    return slowest.milliseconds <= frameMilliseconds;
}

}  // namespace
}  // namespace tailscope

int main() {
    using namespace tailscope;
    for (const std::size_t size : {100, 1000, 10'000}) {
        Random random(1);
        report("Random DAG", measure(test::randomDag(random, size, size / 20)));
    }
    const std::string folder = environmentVariable("TAILSCOPE_EXPECTED");
    return folder.empty() || measureValidation(folder) ? 0 : 1;
}
