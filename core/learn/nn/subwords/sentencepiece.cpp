#include "core/learn/nn/subwords/sentencepiece.h"

#include <cctype>
#include <cstring>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

namespace tailscope::subwords {
namespace {

/// A field of a Protocol Buffers message: a number, or else bytes.
struct Field {
    std::uint64_t tag = 0;
    std::uint64_t number = 0;
    std::string_view bytes;
};

std::string_view take(std::string_view& rest, std::uint64_t size) {
    if (size > rest.size()) throw Damaged("it ends too soon");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
}

std::uint64_t takeVarint(std::string_view& rest) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(take(rest, 1)[0]);
        number |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) return number;
    }
    throw Damaged("it is not a SentencePiece model");
}

std::vector<Field> fieldsOf(std::string_view message) {
    std::vector<Field> fields;
    while (!message.empty()) {
        const std::uint64_t key = takeVarint(message);
        Field& field = fields.emplace_back(Field{.tag = key >> 3});
        switch (key & 7) {
            case 0: field.number = takeVarint(message); break;
            case 1: field.bytes = take(message, 8); break;
            case 2: field.bytes = take(message, takeVarint(message)); break;
            case 5: field.bytes = take(message, 4); break;
            default: throw Damaged("it is not a SentencePiece model");
        }
    }
    return fields;
}

Field fieldOf(const std::vector<Field>& fields, std::uint64_t tag) {
    for (const Field& field : fields) {
        if (field.tag == tag) return field;
    }
    return {};
}

/// The tags are those of sentencepiece_model.proto.
TokenizerJson describeModel(std::string_view bytes) {
    const std::vector<Field> fields = fieldsOf(bytes);
    TokenizerJson vocabulary = TokenizerJson::array();
    TokenizerJson unknown;
    for (const Field& field : fields) {
        if (field.tag != 1) continue;
        const std::vector<Field> piece = fieldsOf(field.bytes);
        float score = 0;
        if (const Field stored = fieldOf(piece, 2); stored.bytes.size() == sizeof score) {
            std::memcpy(&score, stored.bytes.data(), sizeof score);
        }
        if (fieldOf(piece, 3).number == 2) unknown = vocabulary.size();
        vocabulary.push_back(TokenizerJson::array({fieldOf(piece, 1).bytes, score}));
    }
    if (vocabulary.size() < 3 || fieldOf(fields, 3).tag == 0) throw Damaged("it ends too soon");
    const std::vector<Field> trainer = fieldsOf(fieldOf(fields, 2).bytes);
    if (fieldOf(trainer, 3).number > 1)
        throw Unsupported("a SentencePiece model other than unigram");
    const std::string_view map = fieldOf(fieldsOf(fieldOf(fields, 3).bytes), 2).bytes;

    TokenizerJson tokenizer;
    tokenizer["model"] = {{"type", "Unigram"},
                          {"unk_id", unknown},
                          {"byte_fallback", fieldOf(trainer, 35).number != 0}};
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
