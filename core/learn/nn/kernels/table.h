#pragma once

#include "core/learn/nn/kernels/activation.h"
#include "core/learn/nn/kernels/attention.h"
#include "core/learn/nn/kernels/recurrence.h"
#include "core/learn/nn/kernels/rows.h"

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
