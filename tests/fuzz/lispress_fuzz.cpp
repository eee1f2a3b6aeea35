// Any text is read or refused, and what is read keeps the printer's and the comparer's promises.
// A | divides the input into a gold program and a predicted one.

#include <cstdint>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/program/difference.h"
#include "core/program/export.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tailscope;
    const std::string text(data, data + size);
    const std::size_t bar = text.find('|');
    const std::optional<Program> gold = tryReadProgram(text.substr(0, bar));
    if (!gold) return 0;
    const std::string form = canonical(*gold);
    require(readProgram(print(*gold)) == *gold);
    require(readProgram(printIndented(*gold, 30)) == *gold);
    require(canonical(readProgram(form)) == form);
    require(!toDot(*gold).empty() && !toJson(*gold).dump().empty());

    if (const std::optional<Program> other = tryReadProgram(text.substr(bar + 1))) {
        require(differenceOf(*gold, *other).mistakes.empty() == (canonical(*other) == form));
    }
    return 0;
}
