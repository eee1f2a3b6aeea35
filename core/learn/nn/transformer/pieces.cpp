#include "core/learn/nn/transformer/pieces.h"

namespace tailscope {
namespace {

/// For each token, the first subword that overlaps it, or -1.
std::vector<std::int32_t> firstPieces(const std::vector<Piece>& pieces, const Sentence& sentence) {
    std::vector<std::int32_t> firsts;
    firsts.reserve(sentence.tokens.size());
    std::int32_t at = 0;
    for (const Span token : sentence.tokens) {
        // A lone SentencePiece word-start marker has the same offset as the next subword.
        const auto isBefore = [&] {
            return pieces[at].span.end <= token.begin ||
                   (at + 1 < std::ssize(pieces) && pieces[at + 1].span.begin <= token.begin);
        };
        while (at < std::ssize(pieces) && isBefore()) ++at;
        firsts.push_back(at < std::ssize(pieces) && pieces[at].span.begin < token.end ? at : -1);
    }
    return firsts;
}

std::vector<Piece> cutBetweenTokens(const Tokenizer& tokenizer, const Sentence& sentence) {
    std::vector<Piece> whole = tokenizer.cut(sentence.text);
    const std::vector<std::int32_t> firsts = firstPieces(whole, sentence);
    std::vector<std::size_t> ends;
    for (std::size_t at = 1; at < firsts.size(); ++at) {
        if (firsts[at] >= 0 && firsts[at] == firsts[at - 1])
            ends.push_back(sentence.tokens[at - 1].end);
    }
    if (ends.empty()) return whole;
    ends.push_back(sentence.text.size());
    std::vector<Piece> pieces;
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
        for (const Piece& piece : tokenizer.cut(Span{begin, end}.of(sentence.text)))
            pieces.push_back({piece.id, {begin + piece.span.begin, begin + piece.span.end}});
        begin = end;
    }
    return pieces;
}

}  // namespace

Input tokenizeInput(const Tokenizer& tokenizer, const Sentence& sentence, std::size_t longest,
                    bool forTags) {
    std::vector<Piece> pieces =
        forTags ? cutBetweenTokens(tokenizer, sentence) : tokenizer.cut(sentence.text);
    Input input{.tokens = sentence.tokens, .ids = tokenizer.opening()};
    const std::vector<std::int32_t> closing = tokenizer.closing();
    const auto opening = static_cast<std::int32_t>(input.ids.size());
    input.isCutShort = opening + pieces.size() + closing.size() > longest;
    if (input.isCutShort) pieces.resize(longest - opening - closing.size());
    for (const Piece& piece : pieces) input.ids.push_back(piece.id);
    input.ids.insert(input.ids.end(), closing.begin(), closing.end());
    if (input.ids.empty()) input.ids.push_back(0);
    input.firstPieces = firstPieces(pieces, sentence);
    for (std::int32_t& first : input.firstPieces)
        first = first < 0 ? static_cast<std::int32_t>(input.ids.size()) - 1 : first + opening;
    return input;
}

Input tokenizeForEmbedding(const Pretrained& model, std::string_view text) {
    return tokenizeInput(model.tokenizer(), {model.pooling().prompt + std::string(text)},
                         model.config().longest, false);
}

}  // namespace tailscope
