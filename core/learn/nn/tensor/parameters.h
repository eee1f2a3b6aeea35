#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/learn/nn/tensor/aten.h"
#include "core/learn/nn/tensor/sparse_table.h"

namespace tailscope {

/// All that a model learns, by name. LibTorch's own modules start from its one process-wide
/// generator, which two runs would share; here a tensor's start depends on the seed and its name.
class Parameters {
public:
    explicit Parameters(std::uint64_t seed) : seed_(seed) {}

    /// Starts uniform between `low` and `high`. With a rate of its own, it also does not decay.
    Tensor add(const std::string& name, at::IntArrayRef shape, double low, double high,
               std::optional<double> ownRate = {});

    /// Takes a pretrained tensor as it is.
    void adopt(const std::string& name, const Tensor& tensor);

    /// Starts uniform within `spread` of 0.
    SparseTable& addTable(const std::string& name, at::IntArrayRef shape, double spread,
                          double rate, float startingSquares = 1e-3F);

    /// A backward pass says so of a parameter that it has done with, in case the optimiser listens.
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

    /// The tensors themselves, not copies.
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
