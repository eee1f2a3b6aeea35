#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace tailscope::subwords {

/// A tokenizer, or a part of one, as tokenizer.json holds it. This is not `Json`, which keeps keys
/// in order and so takes quadratic time to read a vocabulary.
using TokenizerJson = nlohmann::json;

/// The message names a part of a tokenizer, as in "the normaliser 'Nmt'".
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The message says what is wrong, as in "an id is negative".
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The file that holds the vocabulary. Throws InputError when the folder has none.
std::filesystem::path vocabularyFileIn(const std::filesystem::path& folder);

/// From tokenizer.json, or put together from an older kind of file, with the settings beside it.
TokenizerJson describe(const std::filesystem::path& vocabularyFile);

/// A member, or null when there is none.
const TokenizerJson& member(const TokenizerJson& object, const char* name);

/// A member, or `otherwise` when it is missing or null.
bool flag(const TokenizerJson& object, const char* name, bool otherwise);
std::string textOf(const TokenizerJson& object, const char* name,
                   const std::string& otherwise = {});

std::int32_t idFrom(const TokenizerJson& number);

}  // namespace tailscope::subwords
