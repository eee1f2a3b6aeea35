#include "core/learn/nn/tensor/parameters.h"

#include "core/base/hash.h"

namespace tailscope {

Tensor Parameters::uniform(const std::string& name, at::IntArrayRef shape, double low,
                           double high) const {
    if (low == high) return at::full(shape, low);
    Random random(seed_, stableHash(name));
    Tensor tensor = at::empty(shape);
    for (float& value : elementsOf(tensor)) {
        value = static_cast<float>(low + (high - low) * random.uniform());
    }
    return tensor;
}

Tensor Parameters::add(const std::string& name, at::IntArrayRef shape, double low, double high,
                       std::optional<double> ownRate) {
    if (ownRate) ownRates_[name] = *ownRate;
    return dense_[name] = uniform(name, shape, low, high).requires_grad_();
}

void Parameters::adopt(const std::string& name, const Tensor& tensor) {
    pretrained_.insert(name);
    dense_[name] = tensor.requires_grad_();
}

SparseTable& Parameters::addTable(const std::string& name, at::IntArrayRef shape, double spread,
                                  double rate, float startingSquares) {
    return tables_.try_emplace(name, uniform(name, shape, -spread, spread), rate, startingSquares)
        .first->second;
}

TensorMap Parameters::weights() const {
    TensorMap all = dense_;
    for (const auto& [name, table] : tables_) all[name] = table.weights();
    return all;
}

}  // namespace tailscope
