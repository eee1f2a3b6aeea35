#include "core/learn/nn/kernels/int8.h"

#include "core/base/files.h"

namespace tailscope::kernels {

const Int8Kernel& avx512vnniInt8();
const Int8Kernel& avxvnniInt8();
const Int8Kernel& avx2Int8();

std::vector<const Int8Kernel*> supportedInt8() {
    std::vector<const Int8Kernel*> all;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return all;
    if (__builtin_cpu_supports("avx512vnni")) all.push_back(&avx512vnniInt8());
    if (__builtin_cpu_supports("avxvnni")) all.push_back(&avxvnniInt8());
    all.push_back(&avx2Int8());
    return all;
}

const Int8Kernel* chosenInt8() {
    static const Int8Kernel* const choice = []() -> const Int8Kernel* {
        const std::string wanted = environmentVariable("TAILSCOPE_KERNELS");
        const std::vector<const Int8Kernel*> all = supportedInt8();
        if (all.empty() || wanted == "sse2") return nullptr;
        return wanted == "avx2" ? all.back() : all.front();
    }();
    return choice;
}

}  // namespace tailscope::kernels
