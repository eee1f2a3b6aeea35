// WordPiece repeatedly takes the longest matching piece. A word that is too long, or has a part
// that no piece matches, becomes one unknown token.

#include "core/learn/nn/subwords/word_piece.h"

#include <fmt/format.h>
#include <utility>

#include <nlohmann/json.hpp>

namespace tailscope::subwords {

Trie vocabularyFrom(const TokenizerJson& pieces) {
    if (!pieces.is_object() || pieces.empty()) throw Damaged("it has no vocabulary");
    Trie vocabulary;
    for (const auto& [piece, id] : pieces.get_ref<const TokenizerJson::object_t&>()) {
        vocabulary.add(piece, idFrom(id));
    }
    return vocabulary;
}

SubwordModel makeWordPiece(const TokenizerJson& model) {
    Trie vocabulary = vocabularyFrom(model.at("vocab"));
    const std::string unknownText = textOf(model, "unk_token", "[UNK]");
    const std::int32_t unknown = vocabulary.idOf(unknownText);
    if (unknown == none) throw Damaged(fmt::format("it lacks {}", unknownText));
    const std::int32_t inner = vocabulary.nodeOf(textOf(model, "continuing_subword_prefix", "##"));
    const std::size_t longestWord = model.value("max_input_chars_per_word", std::size_t{100});
    return [=, trie = std::move(vocabulary)](CodePointView word, std::vector<Trie::Match>& pieces) {
        const std::size_t before = pieces.size();
        for (std::size_t begin = 0; begin < word.size(); begin += pieces.back().length) {
            pieces.push_back(trie.longest(word.subspan(begin), begin == 0 ? Trie::root : inner));
            if (pieces.back().id == none || word.size() > longestWord) {
                pieces.resize(before);
                pieces.push_back({unknown, word.size()});
                return;
            }
        }
    };
}

}  // namespace tailscope::subwords
