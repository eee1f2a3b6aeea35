// The stages are those of the Transformers library's fast tokenizers: take out the added tokens,
// normalise what lies between them, split that into words, and cut each word into pieces. Every
// letter carries its span of the original text through all of them.

#include "core/learn/nn/subwords/tokenizer.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/learn/nn/subwords/added_tokens.h"
#include "core/learn/nn/subwords/bpe.h"
#include "core/learn/nn/subwords/normalisers.h"
#include "core/learn/nn/subwords/splitters.h"
#include "core/learn/nn/subwords/trie.h"
#include "core/learn/nn/subwords/unigram.h"
#include "core/learn/nn/subwords/word_piece.h"

namespace tailscope::subwords {
namespace {

SubwordModel makeCutter(const TokenizerJson& model) {
    // Older files do not name the type.
    const char* implied = model.contains("merges")       ? "BPE"
                          : model.at("vocab").is_array() ? "Unigram"
                                                         : "WordPiece";
    const std::string type = textOf(model, "type", implied);
    if (type == "WordPiece") return makeWordPiece(model);
    if (type == "BPE") return makeBpe(model);
    if (type == "Unigram") return makeUnigram(model);
    throw Unsupported(fmt::format("the model '{}'", type));
}

class Pipeline final : public Tokenizer {
public:
    explicit Pipeline(const TokenizerJson& description)
        : normalise_(makeNormaliser(member(description, "normalizer"))),
          split_(makePreTokenizer(member(description, "pre_tokenizer"))),
          cut_(makeCutter(description.at("model"))) {
        for (const TokenizerJson& token : member(description, "added_tokens")) {
            CodePoints spelling = codePointsOf(textOf(token, "content"));
            const bool isNormalised = flag(token, "normalized", !flag(token, "special", false));
            if (isNormalised) normalise_(spelling);
            (isNormalised ? normalisedTokens_ : literalTokens_).add(spelling, token);
        }
        readPostProcessor(member(description, "post_processor"));
    }

    [[nodiscard]] std::vector<Piece> cut(std::string_view text) const override {
        std::vector<Piece> pieces;
        pieces.reserve(text.size() / 3);
        const auto add = [&](std::int32_t id, CodePointView letters) {
            Span span{letters.front().span.begin, letters.back().span.end};
            if (trimsSpans_) trim(span, letters, text, pieces.empty());
            pieces.push_back({id, span});
        };
        std::vector<Trie::Match> matches;
        const WordSink addWord = [&](CodePointView word) {
            matches.clear();
            cut_(word, matches);
            for (const auto& [id, length] : matches) {
                if (id != none) add(id, word.first(length));
                word = word.subspan(length);
            }
        };
        const CodePoints letters = codePointsOf(text);
        for (const AddedTokens::Part& literal : literalTokens_.split(letters)) {
            if (literal.id != none) {
                add(literal.id, literal.letters);
                continue;
            }
            CodePoints normal(literal.letters.begin(), literal.letters.end());
            normalise_(normal);
            for (const AddedTokens::Part& part : normalisedTokens_.split(normal)) {
                if (part.id != none) {
                    add(part.id, part.letters);
                } else {
                    split_(part.letters, addWord);
                }
            }
        }
        return pieces;
    }

    [[nodiscard]] std::vector<std::int32_t> opening() const override { return opening_; }
    [[nodiscard]] std::vector<std::int32_t> closing() const override { return closing_; }

private:
    void readPostProcessor(const TokenizerJson& step) {
        const std::string type = textOf(step, "type");
        if (type == "RobertaProcessing" || type == "ByteLevel") {
            trimsSpans_ = flag(step, "trim_offsets", true);
            keepsFirstSpace_ = flag(step, "add_prefix_space", true);
        }
        if (type == "RobertaProcessing" || type == "BertProcessing") {
            opening_ = {idFrom(step.at("cls").at(1))};
            closing_ = {idFrom(step.at("sep").at(1))};
        } else if (type == "TemplateProcessing") {
            std::vector<std::int32_t>* side = &opening_;
            for (const TokenizerJson& item : step.at("single")) {
                if (item.contains("Sequence")) {
                    side = &closing_;
                    continue;
                }
                const std::string name = textOf(item.at("SpecialToken"), "id");
                for (const TokenizerJson& id : step.at("special_tokens").at(name).at("ids")) {
                    side->push_back(idFrom(id));
                }
            }
        } else if (type == "Sequence") {
            for (const TokenizerJson& inner : step.at("processors")) readPostProcessor(inner);
        } else if (type != "ByteLevel" && !step.is_null()) {
            throw Unsupported(fmt::format("the post-processor '{}'", type));
        }
    }

    /// Takes a code point off the span for each space at the piece's ends.
    void trim(Span& span, CodePointView letters, std::string_view text, bool isFirst) const {
        const auto isVisible = [](const CodePoint& letter) {
            return letter.code != byteLevelSpace && !isSpace(letter.code);
        };
        auto leading = std::ranges::find_if(letters, isVisible) - letters.begin();
        auto trailing =
            std::find_if(letters.rbegin(), letters.rend(), isVisible) - letters.rbegin();
        if (keepsFirstSpace_ && leading == 1 && (isFirst || span.begin == 0)) leading = 0;
        for (; leading > 0 && span.begin < span.end; --leading) nextCodePoint(text, span.begin);
        if (trailing == 0) return;
        const CodePoints kept = codePointsOf(span.of(text));
        trailing = std::min(trailing, std::ssize(kept));
        if (trailing > 0) span.end = span.begin + (kept.end() - trailing)->span.begin;
    }

    AddedTokens literalTokens_;
    AddedTokens normalisedTokens_;
    Normaliser normalise_;
    PreTokenizer split_;
    SubwordModel cut_;
    bool trimsSpans_ = false;
    bool keepsFirstSpace_ = false;
    std::vector<std::int32_t> opening_;
    std::vector<std::int32_t> closing_;
};

}  // namespace
}  // namespace tailscope::subwords

namespace tailscope {

std::unique_ptr<Tokenizer> Tokenizer::load(const std::filesystem::path& folder) {
    const std::filesystem::path file = subwords::vocabularyFileIn(folder);
    const auto damaged = [&](std::string_view problem) {
        return InputError(fmt::format("{} is damaged: {}. Download or save the model again.",
                                      file.string(), problem));
    };
    try {
        return std::make_unique<subwords::Pipeline>(subwords::describe(file));
    } catch (const subwords::Unsupported& part) {
        throw InputError(
            fmt::format("{} needs {}, which Tailscope does not have. Choose a model with the "
                        "tokenizer of BERT, RoBERTa, XLM-R, ALBERT, MPNet, ModernBERT or GPT-2.",
                        file.string(), part.what()));
    } catch (const subwords::Damaged& problem) {
        throw damaged(problem.what());
    } catch (const subwords::TokenizerJson::exception& problem) {
        const std::string_view message = problem.what();  // "[json.exception.KIND] PROBLEM"
        throw damaged(message.substr(message.find(' ') + 1));
    }
}

}  // namespace tailscope
