#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <unordered_map>

#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Matrices of half-precision numbers by key, kept in a folder that runs and processes share. Each
/// `add` writes a file that never changes, and is mapped into memory when it is read.
class FeatureCache {
public:
    using Rows = std::shared_ptr<const void>;

    /// Only the `wanted` keys are loaded. With an empty folder, nothing is read or written.
    FeatureCache(std::filesystem::path folder, const std::vector<std::int64_t>& wanted);

    /// Loads the files that other runs have added. Damaged files are skipped.
    void refresh();

    /// Null when there is none.
    [[nodiscard]] Rows find(std::int64_t key) const;

    /// The rows of `keys[i]` start at `starts[i]`. Returns false if they could not be written, and
    /// are only in memory.
    bool add(const std::vector<std::int64_t>& keys, const std::vector<std::int64_t>& starts,
             const Tensor& rows);

private:
    /// Returns whether any of them was wanted and missing.
    bool take(const Tensor& keys, const Tensor& starts, const Tensor& rows);

    std::filesystem::path folder_;
    std::set<std::filesystem::path> seen_;
    std::unordered_map<std::int64_t, Rows> rows_;
};

/// Deletes the least recently used files under `root` until they fit in TAILSCOPE_FEATURES_MB.
void pruneFeatures(const std::filesystem::path& root);

}  // namespace tailscope
