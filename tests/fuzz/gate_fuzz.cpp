// Any bytes are read as at least one gate rule, or refused.

#include "core/analysis/gate/rules.h"
#include "core/base/error.h"
#include "tests/fuzz/input_file.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        if (tailscope::readGateRules(inputFile(data, size)).rules.empty()) std::abort();
    } catch (const tailscope::InputError&) {
        return 0;
    }
    return 0;
}
