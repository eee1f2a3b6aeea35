#include "core/learn/nn/kernels/kernels.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/wording.h"

namespace tailscope::kernels {

const Kernels& avx512bf16();
const Kernels& avx512();
const Kernels& avx2();
const Kernels& sse2();

std::vector<const Kernels*> supported() {
    std::vector<const Kernels*> all;
    if (__builtin_cpu_supports("avx512bf16")) all.push_back(&avx512bf16());
    if (__builtin_cpu_supports("avx512f")) all.push_back(&avx512());
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) all.push_back(&avx2());
    all.push_back(&sse2());
    return all;
}

const Kernels& chosen() {
    static const Kernels* const choice = [] {
        const std::string wanted = environmentVariable("TAILSCOPE_KERNELS");
        std::vector<std::string> names;
        for (const Kernels* each : supported()) {
            if (wanted.empty() || wanted == each->name) return each;
            names.emplace_back(each->name);
        }
        throw InputError("TAILSCOPE_KERNELS: " + unknownChoice("instruction set", wanted, names));
    }();
    return *choice;
}

}  // namespace tailscope::kernels
