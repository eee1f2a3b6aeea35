// Any bytes are counted as a log or refused, and the counts add up to the traffic.

#include "core/formats/logs/log.h"
#include "tests/fuzz/input_file.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tailscope;
    Log log;
    try {
        log = countLog({inputFile(data, size)}, {}, {}, 256);
    } catch (const InputError&) {
        return 0;
    }
    std::int64_t sum = 0;
    for (const auto& [text, utterance] : log.utterances) sum += utterance.count;
    if (sum != log.traffic) std::abort();
    return 0;
}
