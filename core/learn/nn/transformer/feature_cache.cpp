#include "core/learn/nn/transformer/feature_cache.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/learn/nn/tensor/safetensors.h"

namespace tailscope {

namespace fs = std::filesystem;

void FeatureCache::take(const Tensor& keys, const Tensor& starts, const Tensor& rows) {
    const auto owner = std::make_shared<const Tensor>(rows);
    const auto places = elementsOf<const std::int64_t>(starts);
    const auto* numbers = rows.const_data_ptr<at::Half>();
    if (starts.numel() != keys.numel() + 1 || places.front() != 0 ||
        places.back() != rows.size(0) || !std::ranges::is_sorted(places))
        throw Error("The features do not fit their keys.");
    std::size_t at = 0;
    for (const std::int64_t key : elementsOf<const std::int64_t>(keys))
        rows_.try_emplace(key, owner, numbers + places[at++] * rows.size(1));
}

void FeatureCache::refresh() {
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(folder_, ignored)) {
        if (file.extension() != ".safetensors" || !seen_.insert(file).second) continue;
        try {
            const TensorReader reader(file);
            take(reader.read("keys"), reader.read("starts"), reader.map("rows"));
        } catch (const std::exception&) {
            continue;  // Its texts are encoded again.
        }
    }
}

FeatureCache::Rows FeatureCache::find(std::int64_t key) const {
    const auto found = rows_.find(key);
    return found == rows_.end() ? nullptr : found->second;
}

bool FeatureCache::add(const std::vector<std::int64_t>& keys,
                       const std::vector<std::int64_t>& starts, const Tensor& rows) {
    const TensorFile file{{{"keys", tensorOf(keys)}, {"starts", tensorOf(starts)}, {"rows", rows}}};
    take(file.tensors.at("keys"), file.tensors.at("starts"), rows);
    if (folder_.empty()) return true;
    const std::string_view bytes(reinterpret_cast<const char*>(keys.data()), 8 * keys.size());
    const fs::path path = folder_ / fmt::format("{:016x}.safetensors", stableHash(bytes));
    try {
        file.write(path);
    } catch (const Error&) {
        return false;
    }
    seen_.insert(path);
    return true;
}

}  // namespace tailscope
