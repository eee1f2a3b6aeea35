#include "core/learn/nn/subwords/sentencepiece.h"

#include <cctype>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>
#include <sentencepiece_model.pb.h>

namespace tailscope::subwords {
namespace {

TokenizerJson describeModel(std::string_view bytes) {
    using sentencepiece::ModelProto;
    // The const accessors would use the library's data, which cannot be loaded lazily.
    ModelProto model;
    if (!model.ParseFromString(bytes) || model.pieces_size() < 3 || !model.has_normalizer_spec()) {
        throw Damaged("it is cut short, or is not a SentencePiece model");
    }
    if (model.mutable_trainer_spec()->model_type() != sentencepiece::TrainerSpec::UNIGRAM) {
        throw Unsupported("a SentencePiece model other than unigram");
    }
    TokenizerJson vocabulary = TokenizerJson::array();
    TokenizerJson unknown;
    for (const ModelProto::SentencePiece& piece : model.pieces()) {
        if (piece.type() == ModelProto::SentencePiece::UNKNOWN) unknown = vocabulary.size();
        vocabulary.push_back(TokenizerJson::array({piece.piece(), piece.score()}));
    }
    const std::string_view map = model.mutable_normalizer_spec()->precompiled_charsmap();

    TokenizerJson tokenizer;
    tokenizer["model"] = {{"type", "Unigram"},
                          {"unk_id", unknown},
                          {"byte_fallback", model.mutable_trainer_spec()->byte_fallback()}};
    tokenizer["model"]["vocab"] = std::move(vocabulary);
    tokenizer["normalizer"] = {
        {"type", "Precompiled"},
        {"precompiled_charsmap",
         TokenizerJson::binary(std::vector<std::uint8_t>(map.begin(), map.end()))}};
    tokenizer["pre_tokenizer"] = TokenizerJson::parse(R"({"type": "Sequence", "pretokenizers":
        [{"type": "WhitespaceSplit"}, {"type": "Metaspace"}]})");
    return tokenizer;
}

}  // namespace

TokenizerJson describeAlbert(std::string_view model, const TokenizerJson& settings) {
    TokenizerJson tokenizer = describeModel(model);
    // ALBERT cuts the comma off a piece such as "9,"; a low score has the same effect.
    for (TokenizerJson& entry : tokenizer["model"]["vocab"]) {
        const auto& piece = entry[0].get_ref<const std::string&>();
        if (piece.size() >= 2 && piece.back() == ',' &&
            std::isdigit(static_cast<unsigned char>(piece[piece.size() - 2])) != 0) {
            entry[1] = entry[1].get<double>() - 100;
        }
    }
    TokenizerJson steps = TokenizerJson::parse(R"([
        {"type": "Replace", "pattern": {"String": "``"}, "content": "\""},
        {"type": "Replace", "pattern": {"String": "''"}, "content": "\""}])");
    if (!flag(settings, "keep_accents", false)) {
        steps.push_back({{"type", "NFKD"}});
        steps.push_back({{"type", "StripAccents"}});
    }
    if (flag(settings, "do_lower_case", true)) steps.push_back({{"type", "Lowercase"}});
    steps.push_back(tokenizer["normalizer"]);
    tokenizer["normalizer"] = {{"type", "Sequence"}, {"normalizers", steps}};
    return tokenizer;
}

TokenizerJson describeXlmRoberta(std::string_view model) {
    TokenizerJson tokenizer = describeModel(model);
    // The ids are those of fairseq's dictionary, which has four special tokens in place of three.
    auto& vocabulary = tokenizer["model"]["vocab"].get_ref<TokenizerJson::array_t&>();
    const auto special = [](const char* text) { return TokenizerJson::array({text, 0.0}); };
    vocabulary.erase(vocabulary.begin(), vocabulary.begin() + 3);
    vocabulary.insert(vocabulary.begin(),
                      {special("<s>"), special("<pad>"), special("</s>"), special("<unk>")});
    vocabulary.push_back(special("<mask>"));
    tokenizer["model"]["unk_id"] = 3;
    return tokenizer;
}

}  // namespace tailscope::subwords
