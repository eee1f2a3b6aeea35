#pragma once

#include "core/kernels/activation.h"
#include "core/kernels/attention.h"
#include "core/kernels/recurrence.h"
#include "core/kernels/rows.h"

namespace tailscope::kernels {
namespace {

constexpr Kernels tableNamed(const char* name) {
#ifdef __AVX512BF16__
    constexpr auto* ofHalves = multiply<true>;
#else
    constexpr auto ofHalves = nullptr;
#endif
    return {name,          panelWidth, multiply<false>, ofHalves, activate,     normalise,
            normaliseBack, attend,     attendBack,      lstmCell, lstmCellBack, addColumns};
}

}  // namespace
}  // namespace tailscope::kernels
