#include "core/learn/nn/tensor/lstm.h"

#include <algorithm>
#include <numeric>

#include "core/learn/nn/tensor/custom_gradient.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

struct LstmPass {
    Tensor gates;
    Tensor weights;
    std::vector<std::int64_t> sizes;
    std::int64_t width = weights.size(0);
    Tensor outputs = at::empty({gates.size(0), width});
    Tensor memories = at::empty({gates.size(0), width});

    /// The cell of the first sequence at the step that starts at `row`.
    [[nodiscard]] kernels::Cell cellAt(std::size_t step, std::int64_t row) const {
        float* memory = dataOf(memories) + row * width;
        return {width, dataOf(gates) + 4 * row * width,
                step == 0 ? nullptr : memory - sizes[step - 1] * width, memory};
    }

    static void advance(kernels::Cell& cell) {
        cell.gates += 4 * cell.width;
        cell.memory += cell.width;
        if (cell.before != nullptr) cell.before += cell.width;
    }

    void forward() const {
        std::int64_t row = 0;
        for (std::size_t step = 0; step < sizes.size(); row += sizes[step++]) {
            if (step > 0) {
                Tensor own = gates.narrow(0, row, sizes[step]);
                addProduct(own, outputs.narrow(0, row - sizes[step - 1], sizes[step]), weights);
            }
            kernels::Cell cell = cellAt(step, row);
            float* out = dataOf(outputs) + row * width;
            for (std::int64_t at = 0; at < sizes[step]; ++at, advance(cell))
                kernels::chosen().lstmCell(cell, out + at * width);
        }
    }

    [[nodiscard]] std::vector<Tensor> backward(const Tensor& gradient) const {
        const Tensor ofOutputs = gradient.clone();
        const Tensor ofMemories = at::zeros({sizes[0], width});
        const Tensor transposed = weights.t().contiguous();
        std::vector<std::int64_t> earlier(gates.size(0) - sizes[0]);
        std::int64_t row = gates.size(0);
        for (std::size_t left = sizes.size(); left > 0; --left) {
            const std::size_t step = left - 1;
            row -= sizes[step];
            kernels::Cell cell = cellAt(step, row);
            const float* ofOut = dataOf(ofOutputs) + row * width;
            float* ofMemory = dataOf(ofMemories);
            for (std::int64_t at = 0; at < sizes[step]; ++at, advance(cell))
                kernels::chosen().lstmCellBack(cell, ofOut + at * width, ofMemory + at * width);
            if (step == 0) break;
            Tensor before = ofOutputs.narrow(0, row - sizes[step - 1], sizes[step]);
            addProduct(before, gates.narrow(0, row, sizes[step]), transposed);
            std::iota(earlier.begin() + row - sizes[0],
                      earlier.begin() + row - sizes[0] + sizes[step], row - sizes[step - 1]);
        }
        if (earlier.empty()) return {gates, {}};
        return {gates,
                product(outputs.index_select(0, tensorOf(earlier)).t(), gates.slice(0, sizes[0]))};
    }
};

}  // namespace

TimeMajorOrder::TimeMajorOrder(const std::vector<std::int64_t>& starts, bool isBackwards) {
    const auto lengthOf = [&starts](std::size_t at) { return starts[at + 1] - starts[at]; };
    std::vector<std::size_t> sequences(starts.size() - 1);
    std::iota(sequences.begin(), sequences.end(), 0);
    std::ranges::stable_sort(sequences, std::greater(), lengthOf);
    std::vector<std::int64_t> rows;
    std::vector<std::int64_t> inverse(starts.back());
    sizes.resize(lengthOf(sequences.front()));
    for (std::int64_t step = 0; step < std::ssize(sizes); ++step) {
        for (const std::size_t at : sequences) {
            if (lengthOf(at) <= step) break;
            const std::int64_t row = isBackwards ? starts[at + 1] - 1 - step : starts[at] + step;
            inverse[row] = std::ssize(rows);
            rows.push_back(row);
            ++sizes[step];
        }
    }
    order = tensorOf(rows);
    places = tensorOf(inverse);
}

Tensor lstmForward(const Tensor& gates, const Tensor& weights, const TimeMajorOrder& timeMajor) {
    LstmPass pass{gates.detach().clone(), weights.detach(), timeMajor.sizes};
    pass.forward();
    return withCustomGradient(pass.outputs, {gates, weights},
                              [pass](const Tensor& gradient) { return pass.backward(gradient); });
}

Tensor lstmStep(Tensor gates, const Tensor& weights, const Tensor& states) {
    const std::int64_t width = weights.size(0);
    if (states.defined()) addProduct(gates, states.narrow(1, 0, width).contiguous(), weights);
    Tensor next = at::empty({gates.size(0), 2 * width});
    for (std::int64_t row = 0; row < gates.size(0); ++row) {
        float* out = dataOf(next) + 2 * row * width;
        const float* before = states.defined() ? dataOf(states) + (2 * row + 1) * width : nullptr;
        kernels::chosen().lstmCell({width, dataOf(gates) + 4 * row * width, before, out + width},
                                   out);
    }
    return next;
}

}  // namespace tailscope
