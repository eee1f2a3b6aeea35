#include "core/learn/nn/subwords/tokenizer_json.h"

#include <algorithm>
#include <fmt/format.h>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/learn/nn/subwords/sentencepiece.h"

namespace tailscope::subwords {
namespace {

namespace fs = std::filesystem;

/// The default text of each special token, by its key in tokenizer_config.json.
using Specials = std::map<std::string, std::string>;

TokenizerJson readObject(const fs::path& file) {
    TokenizerJson object = TokenizerJson::parse(readFile(file), nullptr, false);
    if (object.is_object()) return object;
    throw InputError(
        fmt::format("{} is damaged: it is not a JSON object. Download or save the model again.",
                    file.string()));
}

TokenizerJson readIfThere(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(file, ignored) ? readObject(file) : TokenizerJson::object();
}

std::vector<std::string> readLines(const fs::path& file) {
    const std::string bytes = readFile(file);
    std::vector<std::string> lines;
    for (std::size_t begin = 0; begin < bytes.size();) {
        const std::size_t end = std::min(bytes.find('\n', begin), bytes.size());
        lines.push_back(bytes.substr(begin, end - begin));
        if (lines.back().ends_with('\r')) lines.back().pop_back();
        begin = end + 1;
    }
    return lines;
}

/// A token is written as its text, or as an object with its text and settings.
TokenizerJson tokenFrom(const TokenizerJson& token) {
    return token.is_string() ? TokenizerJson{{"content", token}, {"normalized", false}} : token;
}

TokenizerJson idIn(const TokenizerJson& tokenizer, const TokenizerJson& content) {
    for (const TokenizerJson& token : member(tokenizer, "added_tokens")) {
        if (token.at("content") == content) return token.at("id");
    }
    const TokenizerJson& vocabulary = tokenizer.at("model").at("vocab");
    if (vocabulary.is_object())
        return vocabulary.value(content.get<std::string>(), TokenizerJson());
    const auto found = std::ranges::find_if(
        vocabulary, [&](const TokenizerJson& entry) { return entry.at(0) == content; });
    return found == vocabulary.end() ? TokenizerJson() : TokenizerJson(found - vocabulary.begin());
}

/// Of two entries for one text, the later counts.
void addTokens(TokenizerJson& tokenizer, const Specials& specials, const TokenizerJson& settings,
               const fs::path& folder) {
    TokenizerJson& added = tokenizer["added_tokens"] = TokenizerJson::array();
    const TokenizerJson later = readIfThere(folder / "added_tokens.json");
    for (const auto& [content, id] : later.items()) {
        added.push_back({{"content", content}, {"id", id}, {"normalized", true}});
    }
    const auto add = [&](TokenizerJson token) {
        token["id"] = idIn(tokenizer, token.at("content"));
        if (!token["id"].is_null()) added.push_back(std::move(token));
    };
    for (const auto& [key, content] : specials) {
        const TokenizerJson& own = member(settings, key.c_str());
        add(tokenFrom(own.is_null() ? TokenizerJson(content) : own));
    }
    for (const TokenizerJson& token : member(settings, "additional_special_tokens")) {
        add(tokenFrom(token));
    }
    for (const auto& [id, token] : member(settings, "added_tokens_decoder").items()) {
        added.push_back(token);
        added.back()["id"] = TokenizerJson::parse(id);
    }
}

Specials specialsOf(bool bracketsFrame, bool bracketsUnknown) {
    return {{"cls_token", bracketsFrame ? "[CLS]" : "<s>"},
            {"sep_token", bracketsFrame ? "[SEP]" : "</s>"},
            {"mask_token", bracketsFrame ? "[MASK]" : "<mask>"},
            {"unk_token", bracketsUnknown ? "[UNK]" : "<unk>"},
            {"pad_token", bracketsUnknown ? "[PAD]" : "<pad>"}};
}

TokenizerJson describeOlder(const fs::path& file, TokenizerJson settings) {
    const fs::path folder = file.parent_path();
    settings.update(readIfThere(folder / "special_tokens_map.json"));
    const std::string family = textOf(readIfThere(folder / "config.json"), "model_type");
    Specials specials;
    const auto special = [&](const char* key) {
        const TokenizerJson& own = member(settings, key);
        return own.is_null() ? TokenizerJson(specials.at(key)) : tokenFrom(own).at("content");
    };

    TokenizerJson tokenizer;
    TokenizerJson frame{{"type", "BertProcessing"}};
    if (file.extension() == ".txt") {
        specials = specialsOf(true, true);
        tokenizer["normalizer"] = {{"type", "BertNormalizer"}};
        tokenizer["pre_tokenizer"] = {{"type", "BertPreTokenizer"}};
        tokenizer["model"] = {{"type", "WordPiece"}, {"unk_token", special("unk_token")}};
        TokenizerJson& vocabulary = tokenizer["model"]["vocab"] = TokenizerJson::object();
        const std::vector<std::string> lines = readLines(file);
        for (std::size_t id = 0; id < lines.size(); ++id) vocabulary[lines[id]] = id;
    } else if (file.extension() == ".json") {
        std::vector<std::string> merges = readLines(folder / "merges.txt");
        std::erase_if(merges, [](const std::string& line) {
            return line.empty() || line.starts_with("#version");
        });
        tokenizer["pre_tokenizer"] = {{"type", "ByteLevel"}, {"add_prefix_space", false}};
        tokenizer["model"] = {{"type", "BPE"}, {"vocab", readObject(file)}, {"merges", merges}};
        const bool isGpt2 = family == "gpt2" || idIn(tokenizer, "<s>").is_null();
        specials = isGpt2 ? Specials{{"eos_token", "<|endoftext|>"}} : specialsOf(false, false);
        frame = {{"type", "RobertaProcessing"},
                 {"add_prefix_space", false},
                 {"trim_offsets", flag(settings, "trim_offsets", true)}};
    } else {
        const bool isAlbert = file.filename() == "spiece.model";
        specials = specialsOf(isAlbert, false);
        tokenizer = isAlbert ? describeAlbert(readFile(file), settings)
                             : describeXlmRoberta(readFile(file));
    }
    addTokens(tokenizer, specials, settings, folder);
    if (specials.contains("cls_token")) {
        for (const std::string end : {"cls", "sep"}) {
            const TokenizerJson content = special((end + "_token").c_str());
            const TokenizerJson id = idIn(tokenizer, content);
            if (id.is_null()) throw Damaged(fmt::format("it lacks {}", content.get<std::string>()));
            frame[end] = TokenizerJson::array({content, id});
        }
        tokenizer["post_processor"] = frame;
    }
    return tokenizer;
}

/// Transformers lets these settings overrule tokenizer.json, unless its class is the generic one.
void applySettings(TokenizerJson& tokenizer, const TokenizerJson& settings) {
    const std::string kind = textOf(settings, "tokenizer_class");
    if (kind == "PreTrainedTokenizerFast" || kind == "TokenizersBackend") return;
    const auto copy = [&](const char* setting, const char* part, const char* type,
                          const char* name) {
        if (settings.contains(setting) && textOf(member(tokenizer, part), "type") == type) {
            tokenizer[part][name] = settings[setting];
        }
    };
    copy("do_lower_case", "normalizer", "BertNormalizer", "lowercase");
    copy("strip_accents", "normalizer", "BertNormalizer", "strip_accents");
    copy("tokenize_chinese_chars", "normalizer", "BertNormalizer", "handle_chinese_chars");
    copy("add_prefix_space", "pre_tokenizer", "ByteLevel", "add_prefix_space");
    copy("add_prefix_space", "post_processor", "RobertaProcessing", "add_prefix_space");
}

}  // namespace

fs::path vocabularyFileIn(const fs::path& folder) {
    for (const char* name :
         {"tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model", "spiece.model"}) {
        std::error_code ignored;
        if (fs::exists(folder / name, ignored)) return folder / name;
    }
    throw InputError(fmt::format(
        "{} has no tokenizer: no tokenizer.json, vocab.txt, vocab.json or SentencePiece model. "
        "Save the tokenizer into that folder with its save_pretrained.",
        folder.string()));
}

TokenizerJson describe(const fs::path& vocabularyFile) {
    const TokenizerJson settings =
        readIfThere(vocabularyFile.parent_path() / "tokenizer_config.json");
    // Japanese BERTs have a vocab.txt too, but find words with a dictionary first.
    if (const std::string words = textOf(settings, "word_tokenizer_type", "basic");
        words != "basic") {
        throw Unsupported(fmt::format("the word splitter '{}'", words));
    }
    TokenizerJson tokenizer = vocabularyFile.filename() == "tokenizer.json"
                                  ? readObject(vocabularyFile)
                                  : describeOlder(vocabularyFile, settings);
    applySettings(tokenizer, settings);
    return tokenizer;
}

const TokenizerJson& member(const TokenizerJson& object, const char* name) {
    static const TokenizerJson null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

bool flag(const TokenizerJson& object, const char* name, bool otherwise) {
    const TokenizerJson& value = member(object, name);
    return value.is_null() ? otherwise : value.get<bool>();
}

std::string textOf(const TokenizerJson& object, const char* name, const std::string& otherwise) {
    const TokenizerJson& value = member(object, name);
    return value.is_null() ? otherwise : value.get<std::string>();
}

std::int32_t idFrom(const TokenizerJson& number) {
    const std::int64_t id = number.is_number_integer() ? number.get<std::int64_t>() : -1;
    if (id < 0 || id > std::numeric_limits<std::int32_t>::max()) {
        throw Damaged("an id is not a whole number from 0 up");
    }
    return static_cast<std::int32_t>(id);
}

}  // namespace tailscope::subwords
