#include "core/hub/model_name.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fmt/format.h>
#include <vector>

#include "core/base/wording.h"

namespace tailscope {
namespace {

std::vector<std::string> partsOf(const std::string& path) {
    std::vector<std::string> parts(1);
    for (const char letter : path) {
        if (letter == '/') {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

/// Suggests `tiny` for a short word, and otherwise the well-known model with the nearest name.
std::string suggestedModel(const std::string& name) {
    const std::vector<std::string> known{"tiny",
                                         "sentence-transformers/all-MiniLM-L6-v2",
                                         "google-bert/bert-base-uncased",
                                         "google-bert/bert-base-cased",
                                         "google-bert/bert-base-multilingual-cased",
                                         "distilbert/distilbert-base-uncased",
                                         "FacebookAI/roberta-base",
                                         "FacebookAI/xlm-roberta-base",
                                         "albert/albert-base-v2",
                                         "openai-community/gpt2",
                                         "distilbert/distilgpt2"};
    std::vector<std::string> models;
    models.reserve(known.size());
    for (const std::string& full : known) {
        models.push_back(partsOf(full).back());
        if (name.size() > 3 && models.back().starts_with(name)) return full;
    }
    return known[static_cast<std::size_t>(&nearest(name, models) - models.data())];
}

}  // namespace

std::optional<ModelName> ModelName::parse(const std::string& name) {
    const std::size_t at = name.find('@');
    ModelName parsed{.repository = name.substr(0, at)};
    if (at != std::string::npos) parsed.revision = name.substr(at + 1);
    const std::vector<std::string> parts = partsOf(parsed.repository);
    if (parts.size() != 2 || !std::ranges::all_of(parts, isPlainName) ||
        !std::ranges::all_of(partsOf(parsed.revision), isPlainName)) {
        return std::nullopt;
    }
    return parsed;
}

std::string explainBadModelName(const std::string& name) {
    std::error_code ignored;
    if (std::filesystem::exists(name, ignored)) {
        return fmt::format("{} is a file. Name the folder that holds the model's config.json.",
                           name);
    }
    constexpr const char* forms =
        "A model on Hugging Face is named OWNER/MODEL or OWNER/MODEL@REVISION.";
    if (name.find('/') != std::string::npos) {
        return fmt::format("There is no folder {}. Check the path. {}", name, forms);
    }
    return fmt::format("There is no model or folder '{}'. Did you mean '{}'? {}", name,
                       suggestedModel(name), forms);
}

bool isHex(const std::string& text, std::size_t digits) {
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool isPlainName(const std::string& text) {
    return !text.empty() && text[0] != '.' && std::ranges::all_of(text, [](unsigned char letter) {
        return (letter < 0x80 && std::isalnum(letter) != 0) || letter == '-' || letter == '_' ||
               letter == '.';
    });
}

}  // namespace tailscope
