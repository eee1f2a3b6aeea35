#pragma once

#include "core/learn/nn/kernels/vector.h"

namespace tailscope::kernels {
namespace {

inline Floats logistic(Floats x) {
    return 1 / (1 + exponential(-x));
}

inline Floats tanhOf(Floats x) {
    return 2 * logistic(2 * x) - 1;
}

inline void lstmCell(const Cell& cell, float* out) {
    eachVector(cell.width, [&](Size at, Size count) {
        const auto activate = [&](Size gate, Floats (*function)(Floats)) {
            const Floats value = function(load(cell.gates + gate * cell.width + at, count));
            store(cell.gates + gate * cell.width + at, value, count);
            return value;
        };
        const Floats before = cell.before == nullptr ? Floats{} : load(cell.before + at, count);
        const Floats memory =
            activate(0, logistic) * activate(2, tanhOf) + activate(1, logistic) * before;
        store(cell.memory + at, memory, count);
        store(out + at, activate(3, logistic) * tanhOf(memory), count);
    });
}

inline void lstmCellBack(const Cell& cell, const float* ofOut, float* ofMemory) {
    eachVector(cell.width, [&](Size at, Size count) {
        const auto gateAt = [&](Size gate) { return cell.gates + gate * cell.width + at; };
        const Floats input = load(gateAt(0), count);
        const Floats forget = load(gateAt(1), count);
        const Floats fresh = load(gateAt(2), count);
        const Floats output = load(gateAt(3), count);
        const Floats before = cell.before == nullptr ? Floats{} : load(cell.before + at, count);
        const Floats squashed = tanhOf(load(cell.memory + at, count));
        const Floats outer = load(ofOut + at, count);
        const Floats inner =
            load(ofMemory + at, count) + outer * output * (1 - squashed * squashed);
        store(gateAt(0), inner * fresh * input * (1 - input), count);
        store(gateAt(1), inner * before * forget * (1 - forget), count);
        store(gateAt(2), inner * input * (1 - fresh * fresh), count);
        store(gateAt(3), outer * squashed * output * (1 - output), count);
        store(ofMemory + at, inner * forget, count);
    });
}

}  // namespace
}  // namespace tailscope::kernels
