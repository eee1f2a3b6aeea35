#include "core/learn/few_shot/text_features.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/nn/transformer/sentence_encoder.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

/// A setting that moves from its value for up to 400 training texts to that for 1,500 or more. With
/// few texts, a smoother kernel that leans on rare n-grams does better. The values were chosen on
/// the dev rows of Banking77, CLINC150 and HWU, and on SOFMattress.
struct BySize {
    double few;
    double many;

    [[nodiscard]] double at(std::int64_t texts) const {
        const double growth = std::log(static_cast<double>(texts) / 400) / std::log(1500.0 / 400);
        return std::lerp(few, many, std::clamp(growth, 0.0, 1.0));
    }
};

constexpr BySize gramShare{0.4, 0.25};
constexpr BySize embeddingSharpness{1.5, 3};
constexpr BySize rarityPower{0.9, 0.5};
constexpr double gramSharpness = 1.5;

constexpr std::size_t mostGramsInCentroid = 1000;

void append(Bags& bags, std::span<const Feature> features, float length) {
    for (const Feature feature : features)
        bags.features.push_back({feature.row, feature.weight / length});
    bags.close();
}

/// Multiplies two sparse matrices, through an inverted index of the right one.
Tensor gramCosines(const Bags& left, const Bags& right) {
    std::int32_t grams = 0;
    for (const Feature feature : right.features) grams = std::max(grams, feature.row + 1);
    std::vector<std::uint32_t> starts(grams + 2);
    for (const Feature feature : right.features) ++starts[feature.row + 2];
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    std::vector<Feature> postings(right.features.size());
    for (std::int32_t text = 0; text < std::ssize(right); ++text) {
        for (const Feature feature : right[text])
            postings[starts[feature.row + 1]++] = {text, feature.weight};
    }

    const Tensor cosines = at::zeros({std::ssize(left), std::ssize(right)});
    inParallel(std::ssize(left), 16,
               [&, all = dataOf(cosines)](std::int64_t first, std::int64_t end) {
                   for (std::int64_t text = first; text < end; ++text) {
                       float* row = all + text * std::ssize(right);
                       for (const Feature feature : left[text]) {
                           if (feature.row >= grams) continue;
                           const Feature* last = postings.data() + starts[feature.row + 1];
                           for (const Feature* other = postings.data() + starts[feature.row];
                                other != last; ++other)
                               row[other->row] += feature.weight * other->weight;
                       }
                   }
               });
    return cosines;
}

/// (exp(sharpness * cosine) - 1) / (exp(sharpness) - 1), in place.
Tensor sharpen(const Tensor& cosines, double sharpness) {
    return cosines.mul_(sharpness).exp_().sub_(1).div_(std::expm1(sharpness));
}

}  // namespace

Hashes gramsIn(const std::string& text) {
    return sentenceGrams(text, splitTokens(text));
}

Tensor unitRows(const Tensor& rows) {
    return rows / rows.norm(2, 1, true).clamp_min(1e-6);
}

Indices firstIndices(std::int64_t count) {
    Indices all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

TextFeatures TextFeatures::only(std::span<const std::int64_t> texts) const {
    TextFeatures chosen;
    for (const std::int64_t text : texts) append(chosen.grams, grams[text], 1);
    if (embeddings.defined())
        chosen.embeddings =
            embeddings.index_select(0, tensorOf(Indices(texts.begin(), texts.end())));
    return chosen;
}

TextFeatures TextFeatures::slice(std::int64_t first, std::int64_t count) const {
    Indices texts(std::min(count, size() - first));
    std::iota(texts.begin(), texts.end(), first);
    return only(texts);
}

TextFeatures TextFeatures::centroids(const std::vector<Indices>& groups) const {
    TextFeatures means;
    std::vector<Tensor> sums;
    std::vector<float> totals;
    for (const Indices& group : groups) {
        std::vector<Feature> mean;
        for (const std::int64_t text : group) {
            for (const Feature feature : grams[text]) {
                if (feature.row >= std::ssize(totals)) totals.resize(feature.row + 1);
                if (totals[feature.row] == 0) mean.push_back(feature);
                totals[feature.row] += feature.weight;
            }
        }
        for (Feature& feature : mean) feature.weight = std::exchange(totals[feature.row], 0);
        std::ranges::stable_sort(mean, std::greater(), &Feature::weight);
        mean.resize(std::min(mean.size(), mostGramsInCentroid));
        float squares = 0;
        for (const Feature feature : mean) squares += feature.weight * feature.weight;
        append(means.grams, mean, std::sqrt(squares));
        if (embeddings.defined())
            sums.push_back(embeddings.index_select(0, tensorOf(group)).sum(0));
    }
    if (!sums.empty()) means.embeddings = unitRows(at::stack(sums));
    return means;
}

TensorMap TextFeatures::save() const {
    TensorMap saved{
        {"grams", tensorOf(transformed(grams.features,
                                       [](Feature each) { return std::int64_t{each.row}; }))},
        {"weights", tensorOf(transformed(grams.features, &Feature::weight))},
        {"ends", tensorOf(Indices(grams.ends.begin(), grams.ends.end()))}};
    if (embeddings.defined()) saved["embeddings"] = embeddings;
    return saved;
}

TextFeatures TextFeatures::load(const TensorMap& saved) {
    const auto rows = elementsOf<const std::int64_t>(saved.at("grams"));
    const auto weights = elementsOf(saved.at("weights"));
    const auto ends = elementsOf<const std::int64_t>(saved.at("ends"));
    const auto isGram = [](std::int64_t row) { return row >= 0 && std::cmp_less(row, mostGrams); };
    if (rows.size() != weights.size() || ends.empty() || ends.front() < 0 ||
        ends.back() != std::ssize(rows) || !std::ranges::is_sorted(ends) ||
        !std::ranges::all_of(rows, isGram))
        throw Error("The saved n-grams do not fit together.");
    TextFeatures features{{.ends = {ends.begin(), ends.end()}}};
    for (std::size_t at = 0; at < rows.size(); ++at)
        features.grams.features.push_back({static_cast<std::int32_t>(rows[at]), weights[at]});
    if (saved.contains("embeddings")) features.embeddings = saved.at("embeddings");
    return features;
}

FeatureSpace::FeatureSpace(std::span<const std::string> texts, const Tensor& embeddings,
                           const Task& task)
    : index_({}, 0) {
    FeatureIndex::Builder builder;
    for (const std::string& text : texts) {
        task.throwIfStopped();
        builder.add(gramsIn(text));
    }
    index_ = builder.finish(1, mostGrams);
    // Without centring, all of BERT's embeddings point in nearly the same direction. The mean is
    // shrunk a little, so that a lone text keeps a direction.
    if (embeddings.defined()) centre_ = embeddings.sum(0) / (embeddings.size(0) + 1);
}

FeatureSpace::FeatureSpace(const TensorMap& saved)
    : index_(FeatureIndex::fromNumbers(elementsOf<const std::int64_t>(saved.at("index")))),
      centre_(saved.contains("centre") ? saved.at("centre") : Tensor()) {}

TensorMap FeatureSpace::save() const {
    TensorMap saved{{"index", tensorOf(index_.numbers())}};
    if (centre_.defined()) saved["centre"] = centre_;
    return saved;
}

// An n-gram that training never saw counts towards the length, so that a text with many of them is
// near to nothing.
TextFeatures FeatureSpace::of(std::span<const std::string> texts, const Tensor& embeddings,
                              const Task& task) const {
    const auto weightOf =
        [all = static_cast<float>(1 + index_.documents()),
         power = static_cast<float>(rarityPower.at(index_.documents()))](std::int64_t documents) {
            return std::pow(1 + std::log(all / static_cast<float>(1 + documents)), power);
        };
    const std::vector<float> ofRareGrams = transformed(firstIndices(256), weightOf);
    TextFeatures features;
    std::vector<Feature> known;
    for (const std::string& text : texts) {
        task.throwIfStopped();
        known.clear();
        float squares = 0;
        for (const std::uint64_t hash : gramsIn(text)) {
            const std::int32_t row = index_.rowOf(hash);
            const std::int64_t documents = row < 0 ? 0 : index_.entries()[row].documents;
            const float weight =
                std::cmp_less(static_cast<std::uint64_t>(documents), ofRareGrams.size())
                    ? ofRareGrams[documents]
                    : weightOf(documents);
            squares += weight * weight;
            if (row >= 0) known.push_back({row, weight});
        }
        append(features.grams, known, std::sqrt(squares));
    }
    if (centre_.defined()) features.embeddings = unitRows(embeddings - centre_);
    return features;
}

Tensor similarities(const TextFeatures& left, const TextFeatures& right) {
    Tensor grams = gramCosines(left.grams, right.grams);
    if (!left.embeddings.defined()) return grams;
    return grams.lerp_(product(left.embeddings, right.embeddings.t()), 1 - gramShare.many);
}

Tensor kernelMatrix(const TextFeatures& left, const TextFeatures& right, std::int64_t examples) {
    Tensor grams = sharpen(gramCosines(left.grams, right.grams), gramSharpness);
    if (!left.embeddings.defined()) return grams;
    return grams.lerp_(
        sharpen(product(left.embeddings, right.embeddings.t()), embeddingSharpness.at(examples)),
        1 - gramShare.at(examples));
}

Tensor sentenceEmbeddings(const std::string& encoder, std::span<const std::string> texts,
                          const Task& task) {
    useThreads(defaultThreads());
    if (!isPretrained(encoder)) return {};
    checkEncoder(encoder, "frozen", task);
    const Compute compute{.device = deviceNamed(resolveEncoder({.encoder = encoder}).device)};
    return SentenceEncoder(encoder, compute, 0, true, task).embed(texts, task);
}

Tensor logEmbeddings(const std::string& encoder, std::span<const std::string> texts,
                     const Task& task) {
    constexpr std::size_t fewestTexts = 1000;
    constexpr std::size_t sampleSize = 64;
    constexpr double leastCosine = 0.995;
    if (!isPretrained(encoder) || texts.size() < fewestTexts ||
        resolveEncoder({.encoder = encoder}).device != "cpu")
        return sentenceEmbeddings(encoder, texts, task);
    std::vector<std::string> sample(sampleSize);
    for (std::size_t at = 0; at < sampleSize; ++at)
        sample[at] = texts[at * texts.size() / sampleSize];
    const Tensor exact = sentenceEmbeddings(encoder, sample, task.part(0, 0));
    const SentenceEncoder quick(encoder, {.int8 = true}, 0, true, task);
    const Tensor centre = exact.mean(0);
    const auto cosine =
        at::cosine_similarity(exact - centre, quick.embed(sample, task.part(0, 0)) - centre)
            .mean()
            .item<double>();
    return cosine >= leastCosine ? quick.embed(texts, task)
                                 : sentenceEmbeddings(encoder, texts, task);
}

}  // namespace tailscope
