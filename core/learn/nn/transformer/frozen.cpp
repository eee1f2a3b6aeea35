#include "core/learn/nn/transformer/frozen.h"

#include <fmt/format.h>
#include <unordered_set>

#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/hub/catalog.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {
namespace {

constexpr std::size_t textsPerFile = 1024;
constexpr std::size_t subwordsPerBatch = 768;

std::int64_t keyOf(const Input& input) {
    return static_cast<std::int64_t>(
        stableHash({reinterpret_cast<const char*>(input.ids.data()), 4 * input.ids.size()}));
}

}  // namespace

FrozenLayers::FrozenLayers(std::shared_ptr<const Pretrained> model, std::int64_t layers,
                           CachedFeatures kept, const Compute& compute, bool caches)
    : model_(std::move(model)), layers_(layers), kept_(kept), compute_(compute) {
    const std::filesystem::path downloads = Sources::fromEnvironment().cache;
    // Only our kernels give a text the same numbers in any batch, which a repeatable run needs.
    if (!caches || downloads.empty() || compute.plain || !compute.device.is_cpu()) return;
    folder_ = downloads.parent_path() / "features" /
              fmt::format("{}-{}-{}-{}-{}", sourceOf(model_->folder()), layers,
                          static_cast<int>(kept), kernels::chosen().name, recipeVersion);
    if (compute.int8Kernel() != nullptr)
        folder_ += fmt::format("-int8-{}", compute.int8Kernel()->levels);
}

std::int64_t FrozenLayers::rowsOf(const Input& input) const {
    return (kept_ == CachedFeatures::Pieces ? 0 : 1) +
           (kept_ == CachedFeatures::Sentence ? 0 : std::ssize(input.ids));
}

Tensor FrozenLayers::encode(const Sequences& sequences) const {
    std::call_once(loaded_, [this] {
        embeddings_.emplace(model_->config(), model_->embeddings(), compute_.device);
        for (const LayerWeights& layer : model_->layers(0, layers_))
            stacks_.emplace_back(model_->config(), std::vector{layer}, compute_);
    });
    Tensor rows = (*embeddings_)(sequences, nullptr);
    Tensor sum = kept_ == CachedFeatures::Summary ? at::zeros_like(rows) : Tensor();
    for (const Stack& stack : stacks_) {
        rows = stack(rows, sequences, nullptr);
        if (sum.defined()) sum += rows;
    }
    if (kept_ == CachedFeatures::Pieces) return rows.cpu();
    if (kept_ == CachedFeatures::Sentence) return model_->pooling()(rows, sequences).cpu();
    std::vector<Tensor> parts;
    for (std::int64_t text = 0; text < sequences.texts(); ++text) {
        const auto own = [&](const Tensor& all) {
            return all.narrow(0, sequences.starts[text], sequences.length(text));
        };
        parts.push_back(own(rows).mean(0, true));
        parts.push_back(own(sum) / layers_);
    }
    return at::cat(parts).cpu();
}

void FrozenLayers::encodeInto(FeatureCache& cache, std::vector<Input*> inputs,
                              const Task& task) const {
    // ModernBERT pads its texts, which would make a text's numbers depend on its batch.
    const bool batchesByLength = model_->config().isModern();
    if (batchesByLength)
        std::ranges::stable_sort(inputs, {}, [](const Input* each) { return each->ids.size(); });
    std::vector<std::int64_t> keys;
    std::vector<std::int64_t> starts{0};
    std::vector<Tensor> parts;
    Sequences batch;
    const auto encodeBatch = [&] {
        task.throwIfStopped();
        constexpr float largestHalf = 65'504;
        parts.push_back(
            encode(std::exchange(batch, {})).clamp(-largestHalf, largestHalf).to(at::kHalf));
    };
    for (const Input* input : inputs) {
        const bool isLonger = batch.texts() > 0 && std::ssize(input->ids) > batch.length(0);
        if (batch.ids.size() >= subwordsPerBatch || (batchesByLength && isLonger)) encodeBatch();
        keys.push_back(keyOf(*input));
        starts.push_back(starts.back() + rowsOf(*input));
        batch.add(input->ids);
    }
    encodeBatch();
    if (!cache.add(keys, starts, at::cat(parts))) {
        task.warn(fmt::format("Cannot write to {}, so the next run will encode these texts again.",
                              folder_.string()));
    }
}

void FrozenLayers::fill(std::span<Input> inputs, const Task& task) const {
    const at::NoGradGuard noGradients;
    FeatureCache cache(folder_, transformed(inputs, keyOf));
    std::vector<Input*> missing;
    std::unordered_set<std::int64_t> listed;
    Task once = task;
    cache.refresh();
    for (Input& input : inputs) {
        const std::int64_t key = keyOf(input);
        if (!cache.find(key) && listed.insert(key).second) missing.push_back(&input);
        if (missing.empty() || (missing.size() < textsPerFile && &input != &inputs.back()))
            continue;
        task.advance("Encoding the texts", static_cast<double>(&input - inputs.data()) /
                                               static_cast<double>(inputs.size()));
        encodeInto(cache, std::exchange(missing, {}), once);
        once.onWarning = {};
        cache.refresh();
    }
    for (Input& input : inputs) input.states = cache.find(keyOf(input));
    if (!listed.empty() && !folder_.empty()) pruneFeatures(folder_.parent_path());
}

Tensor FrozenLayers::statesOf(const Inputs& inputs) const {
    std::int64_t rows = 0;
    for (const Input* input : inputs) rows += rowsOf(*input);
    const std::int64_t width = model_->config().width;
    const Tensor states = at::empty({rows, width}, at::kHalf);
    auto* next = states.data_ptr<at::Half>();
    for (const Input* input : inputs) {
        next = std::copy_n(static_cast<const at::Half*>(input->states.get()),
                           rowsOf(*input) * width, next);
    }
    return states.to(at::kFloat);
}

}  // namespace tailscope
