#pragma once

#include "core/kernels/activation.h"
#include "core/kernels/attention.h"
#include "core/kernels/rows.h"

namespace tailscope::kernels {
namespace {

constexpr Kernels tableNamed(const char* name) {
    return {name,          panelWidth, multiply,   activate,  normalise,
            normaliseBack, attend,     attendBack, addColumns};
}

}  // namespace
}  // namespace tailscope::kernels
