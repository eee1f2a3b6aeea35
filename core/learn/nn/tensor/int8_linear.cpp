#include "core/learn/nn/tensor/int8_linear.h"

#include <algorithm>

#include "core/learn/nn/tensor/products.h"

namespace tailscope {

void Int8Linear::quantise() {
    const at::NoGradGuard noGradients;
    const std::int64_t panel = kernel_.panelWidth;
    const auto missing = [](std::int64_t size, std::int64_t unit) {
        return (unit - size % unit) % unit;
    };
    const std::int64_t columns = missing(weight_.size(1), panel);
    const Tensor padded =
        at::constant_pad_nd(weight_, {0, columns, 0, missing(weight_.size(0), kernels::int8Group)});
    scales_ = padded.abs().amax(0).clamp_min(1e-30) / 127;
    const Tensor levels = padded.div(scales_).round_();
    sums_ = levels.sum(0).to(at::kInt);
    packed_ = levels.to(at::kChar)
                  .view({-1, kernels::int8Group, padded.size(1) / panel, panel})
                  .permute({2, 0, 3, 1})
                  .contiguous();
    bias_ = at::constant_pad_nd(bias_, {0, columns});
}

Tensor Int8Linear::operator()(const Tensor& rows) {
    std::call_once(quantised_, [this] { quantise(); });
    const Tensor left = rows.contiguous();
    Tensor out = at::empty({left.size(0), weight_.size(1)});
    const kernels::Int8Product whole{.rows = left.size(0),
                                     .depth = left.size(1),
                                     .columns = out.size(1),
                                     .left = dataOf(left),
                                     .weights = packed_.const_data_ptr<std::int8_t>(),
                                     .scales = dataOf(scales_),
                                     .sums = sums_.const_data_ptr<std::int32_t>(),
                                     .bias = dataOf(bias_),
                                     .out = dataOf(out)};
    inParallel(packed_.size(0), 1, [&](std::int64_t first, std::int64_t end) {
        kernels::Int8Product part = whole;
        part.first = first * kernel_.panelWidth;
        part.end = end * kernel_.panelWidth;
        kernel_.multiply(part, scratchOf(kernels::int8BlockRows * (part.depth / 4 + 16)));
    });
    return out;
}

}  // namespace tailscope
