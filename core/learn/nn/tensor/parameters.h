#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/learn/nn/tensor/aten.h"
#include "core/learn/nn/tensor/sparse_table.h"

namespace tailscope {

/// A model's trainable tensors, by name. LibTorch's modules initialise from one process-wide
/// generator, which two runs would share; here the initial values depend on the seed and the name.
class Parameters {
public:
    explicit Parameters(std::uint64_t seed) : seed_(seed) {}

    /// Initialised uniformly in [low, high]. A tensor with `ownRate` gets no weight decay.
    Tensor add(const std::string& name, at::IntArrayRef shape, double low, double high,
               std::optional<double> ownRate = {});

    /// Registers a pretrained tensor, without copying it.
    void adopt(const std::string& name, const Tensor& tensor);

    /// Initialised uniformly in [-spread, spread].
    SparseTable& addTable(const std::string& name, at::IntArrayRef shape, double spread,
                          double rate, float startingSquares = 1e-3F);

    /// A backward pass calls this when a parameter's gradient is complete; see `stepEarly`.
    void gradientIsWhole(const Tensor& parameter) const {
        if (listener_) listener_(parameter);
    }
    void listen(std::function<void(const Tensor&)> listener) { listener_ = std::move(listener); }

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const std::map<std::string, double>& ownRates() const { return ownRates_; }
    [[nodiscard]] bool isPretrained(const std::string& name) const {
        return pretrained_.contains(name);
    }
    [[nodiscard]] const TensorMap& dense() const { return dense_; }
    std::map<std::string, SparseTable>& tables() { return tables_; }

    /// The live tensors, not copies.
    [[nodiscard]] TensorMap weights() const;

private:
    [[nodiscard]] Tensor uniform(const std::string& name, at::IntArrayRef shape, double low,
                                 double high) const;

    std::uint64_t seed_;
    TensorMap dense_;
    std::map<std::string, double> ownRates_;
    std::map<std::string, SparseTable> tables_;
    std::set<std::string> pretrained_;
    std::function<void(const Tensor&)> listener_;
};

}  // namespace tailscope
