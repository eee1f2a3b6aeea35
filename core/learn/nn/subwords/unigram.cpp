// The unigram model (Kudo, 2018) takes the segmentation with the largest sum of log probabilities,
// by Viterbi's algorithm. Adjacent unknown characters make one piece.

#include "core/learn/nn/subwords/unigram.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

namespace tailscope::subwords {
namespace {

class Unigram {
public:
    explicit Unigram(const TokenizerJson& model) : unknown_(idFrom(model.at("unk_id"))) {
        if (flag(model, "byte_fallback", false)) {
            throw Unsupported("a unigram model that falls back on bytes");
        }
        scores_.reserve(model.at("vocab").size());
        for (const TokenizerJson& entry : model.at("vocab")) {
            vocabulary_.add(entry.at(0).get_ref<const std::string&>(),
                            static_cast<std::int32_t>(scores_.size()));
            scores_.push_back(entry.at(1).get<double>());
        }
        if (std::cmp_greater_equal(unknown_, scores_.size())) {
            throw Damaged("it lacks a piece for unknown text");
        }
        unknownScore_ = std::ranges::min(scores_) - 10;
    }

    void operator()(CodePointView word, std::vector<Trie::Match>& pieces) const {
        std::vector<Path> best(word.size() + 1);
        for (std::size_t begin = 0; begin < word.size(); ++begin) {
            const auto offer = [&](std::int32_t id, std::size_t length, double score) {
                Path& path = best[begin + length];
                score += best[begin].score;
                if (path.last.id == none || score > path.score) path = {score, {id, length}};
            };
            std::int32_t node = Trie::root;
            for (std::size_t end = begin; end < word.size() && node != none; ++end) {
                node = vocabulary_.child(node, word[end].code);
                if (const std::int32_t id = vocabulary_.idAt(node); id != none) {
                    offer(id, end + 1 - begin, scores_[static_cast<std::size_t>(id)]);
                } else if (end == begin) {
                    offer(unknown_, 1, unknownScore_);
                }
            }
        }
        const std::size_t before = pieces.size();
        for (std::size_t end = word.size(); end > 0; end -= best[end].last.length) {
            const Trie::Match& piece = best[end].last;
            if (piece.id == unknown_ && pieces.size() > before && pieces.back().id == unknown_) {
                pieces.back().length += piece.length;
            } else {
                pieces.push_back(piece);
            }
        }
        std::ranges::reverse(std::span(pieces).subspan(before));
    }

private:
    /// The best segmentation of the characters before an index.
    struct Path {
        double score = 0;
        Trie::Match last;
    };

    Trie vocabulary_;
    std::vector<double> scores_;
    std::int32_t unknown_;
    double unknownScore_ = 0;
};

}  // namespace

SubwordModel makeUnigram(const TokenizerJson& model) {
    return Unigram(model);
}

}  // namespace tailscope::subwords
