#include "core/learn/nn/transformer/feature_cache.h"

#include <charconv>
#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/learn/nn/tensor/safetensors.h"

namespace tailscope {

namespace fs = std::filesystem;

FeatureCache::FeatureCache(fs::path folder, const std::vector<std::int64_t>& wanted)
    : folder_(std::move(folder)) {
    for (const std::int64_t key : wanted) rows_.try_emplace(key);
}

bool FeatureCache::take(const Tensor& keys, const Tensor& starts, const Tensor& rows) {
    const auto owner = std::make_shared<const Tensor>(rows);
    const auto places = elementsOf<const std::int64_t>(starts);
    const auto* numbers = rows.const_data_ptr<at::Half>();
    if (starts.numel() != keys.numel() + 1 || places.front() != 0 ||
        places.back() != rows.size(0) || !std::ranges::is_sorted(places))
        throw Error("The features do not fit their keys.");
    bool isUsed = false;
    std::size_t at = 0;
    for (const std::int64_t key : elementsOf<const std::int64_t>(keys)) {
        if (const auto slot = rows_.find(key); slot != rows_.end() && !slot->second) {
            slot->second = {owner, numbers + places[at] * rows.size(1)};
            isUsed = true;
        }
        ++at;
    }
    return isUsed;
}

void FeatureCache::refresh() {
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(folder_, ignored)) {
        if (file.extension() != ".safetensors" || !seen_.insert(file).second) continue;
        try {
            const TensorReader reader(file);
            if (take(reader.read("keys"), reader.read("starts"), reader.map("rows")))
                fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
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

void pruneFeatures(const fs::path& root) {
    constexpr std::uintmax_t defaultMegabytes = 2000;
    const std::string setting = environmentVariable("TAILSCOPE_FEATURES_MB");
    std::uintmax_t megabytes = defaultMegabytes;
    const char* end = setting.data() + setting.size();
    if (!setting.empty() && std::from_chars(setting.data(), end, megabytes).ptr != end)
        throw InputError(
            fmt::format("TAILSCOPE_FEATURES_MB is '{}'. Write a whole number.", setting));
    std::error_code failed;
    std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
    for (const fs::path& folder : fs::directory_iterator(root, failed)) {
        for (const fs::path& file : fs::directory_iterator(folder, failed)) {
            const std::uintmax_t bytes = fs::file_size(file, failed);
            if (!failed && file.extension() == ".safetensors")
                files.emplace_back(fs::last_write_time(file, failed), bytes, file);
        }
    }
    std::ranges::sort(files, std::greater());
    std::uintmax_t total = 0;
    for (const auto& [time, bytes, file] : files) {
        total += bytes;
        // A process that has mapped the file keeps its contents.
        if ((total - 1) / 1'000'000 >= megabytes) fs::remove(file, failed);
    }
}

}  // namespace tailscope
