#include "core/learn/neighbours/embedding_index.h"

#include "core/base/ranges.h"
#include "core/learn/few_shot/text_features.h"
#include "core/learn/neighbours/k_means.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

class EmbeddingIndex : public TextIndex {
public:
    EmbeddingIndex(const Dataset& dataset, Split split, const std::string& encoder,
                   const Task& task)
        : dataset_(dataset), training_(dataset), textOfRow_(dataset.examples.size(), -1) {
        std::unordered_map<std::string_view, std::int64_t> numbers;
        std::vector<std::string> texts;
        for (const Rows& rows : {training_.rows, dataset.rowsOf(split)}) {
            for (const std::size_t row : rows) {
                const std::string& text = dataset.examples[row].text;
                textOfRow_[row] = numbers.try_emplace(text, std::ssize(texts)).first->second;
                if (numbers.size() > texts.size()) texts.push_back(text);
            }
        }
        embeddings_ = sentenceEmbeddings(encoder, texts, task);
        ofTraining_ = embeddingsOf(training_.rows);
    }

    [[nodiscard]] std::vector<std::vector<Neighbour>> nearestTraining(
        const Rows& rows, std::size_t most, const Task& task) const override {
        constexpr std::size_t rowsAtOnce = 512;
        std::vector<std::vector<Neighbour>> all(rows.size());
        const std::int64_t ranks =
            std::min(static_cast<std::int64_t>(most) + 1, ofTraining_.size(0));
        for (std::size_t first = 0; first < rows.size() && ranks > 0; first += rowsAtOnce) {
            task.throwIfStopped();
            const auto some =
                std::span(rows).subspan(first, std::min(rowsAtOnce, rows.size() - first));
            const auto [cosines, places] =
                product(embeddingsOf(some), ofTraining_.t()).topk(ranks, 1);
            for (std::size_t at = 0; at < some.size(); ++at) {
                const std::size_t own = training_.ownPlace(dataset_.examples[some[at]]);
                std::vector<Neighbour>& nearest = all[first + at];
                for (std::size_t rank = at * ranks;
                     rank < (at + 1) * ranks && nearest.size() < most; ++rank) {
                    const auto place =
                        static_cast<std::size_t>(elementsOf<const std::int64_t>(places)[rank]);
                    if (place != own)
                        nearest.push_back({training_.rows[place], elementsOf(cosines)[rank]});
                }
            }
        }
        return all;
    }

    [[nodiscard]] std::vector<Rows> clusters(const Rows& rows, std::size_t count,
                                             const Task& task) const override {
        if (count < 2) return {};
        const Indices clusterOf =
            kMeans(embeddingsOf(rows), static_cast<std::int64_t>(count), 1, task);
        std::vector<Rows> all(count);
        for (std::size_t at = 0; at < rows.size(); ++at) all[clusterOf[at]].push_back(rows[at]);
        std::erase_if(all, [](const Rows& cluster) { return cluster.empty(); });
        return all;
    }

private:
    [[nodiscard]] Tensor embeddingsOf(std::span<const std::size_t> rows) const {
        return embeddings_.index_select(
            0, tensorOf(transformed(rows, [this](std::size_t row) { return textOfRow_[row]; })));
    }

    const Dataset& dataset_;
    TrainingWordings training_;
    Indices textOfRow_;
    Tensor embeddings_;
    Tensor ofTraining_;
};

}  // namespace

std::unique_ptr<TextIndex> makeEmbeddingIndex(const Dataset& dataset, Split split,
                                              const std::string& encoder, const Task& task) {
    return std::make_unique<EmbeddingIndex>(dataset, split, encoder, task);
}

}  // namespace tailscope
