// The table is a 32-bit size, a Darts double-array trie of that many bytes, and the replacements,
// each ended by a zero. SentencePiece replaces the longest match. Transformers, which is followed
// here, looks up each short grapheme, or else each of its code points, and takes the shortest.

#include "core/learn/nn/subwords/character_map.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

#include <nlohmann/json.hpp>
#include <openssl/evp.h>
#include <unicode/brkiter.h>

#include "core/base/error.h"

namespace tailscope::subwords {
namespace {

std::string bytesOf(const TokenizerJson& map) {
    if (map.is_null()) return {};
    if (map.is_binary()) return {map.get_binary().begin(), map.get_binary().end()};
    const auto& base64 = map.get_ref<const std::string&>();
    std::string bytes(base64.size(), '\0');
    const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                     reinterpret_cast<const unsigned char*>(base64.data()),
                                     static_cast<int>(base64.size()));
    if (size < 0) throw Damaged("its table of characters is not Base64");
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

class CharacterMap {
public:
    explicit CharacterMap(std::string_view bytes) {
        std::uint32_t size = 0;
        if (bytes.size() >= sizeof size) std::memcpy(&size, bytes.data(), sizeof size);
        if (size < sizeof size || size > bytes.size() - sizeof size) {
            throw Damaged("its table of characters is cut short");
        }
        units_.resize(size / sizeof size);
        std::memcpy(units_.data(), bytes.data() + sizeof size, units_.size() * sizeof size);
        replacements_ = bytes.substr(sizeof size + size);
        UErrorCode status = U_ZERO_ERROR;
        graphemes_.reset(
            icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
        if (U_FAILURE(status)) throw Error("ICU could not load its rules for graphemes.");
    }

    void operator()(CodePoints& letters) const {
        std::vector<Edit> edits;
        edits.reserve(letters.size());
        if (isAscii(letters) && std::ranges::count(letters, U'\r', &CodePoint::code) == 0) {
            editEach(letters, edits);
        } else {
            icu::UnicodeString text;
            for (const CodePoint& letter : letters) text.append(static_cast<UChar32>(letter.code));
            const std::unique_ptr<icu::BreakIterator> edges(graphemes_->clone());
            edges->setText(text);
            CodePointView rest = letters;
            for (int begin = 0, end = edges->next(); end >= 0; begin = end, end = edges->next()) {
                const auto size = static_cast<std::size_t>(text.countChar32(begin, end - begin));
                if (size == 1 || !replace(rest.first(size), edits)) {
                    editEach(rest.first(size), edits);
                }
                rest = rest.subspan(size);
            }
        }
        letters = rewritten(letters, edits);
    }

private:
    [[nodiscard]] std::uint32_t unit(std::uint32_t index) const {
        return index < units_.size() ? units_[index] : 0;
    }

    [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
        const auto offset = [](std::uint32_t bits) {
            return (bits >> 10) << ((bits & 0x200) >> 6);
        };
        std::uint32_t node = offset(unit(0));
        for (const char letter : key) {
            const auto byte = static_cast<unsigned char>(letter);
            node ^= byte;
            const std::uint32_t bits = unit(node);
            if (byte == 0 || (bits & 0x800000ff) != byte) break;
            node ^= offset(bits);
            if ((bits & 0x100) != 0) {
                return replacements_.c_str() +
                       std::min<std::size_t>(unit(node) & 0x7fffffff, replacements_.size());
            }
        }
        return std::nullopt;
    }

    bool replace(CodePointView old, std::vector<Edit>& edits) const {
        constexpr std::size_t longestKey = 5;
        std::string key;
        for (const CodePoint& letter : old) appendUtf8(key, letter.code);
        const auto found = key.size() <= longestKey ? find(key) : std::nullopt;
        if (!found) return false;
        std::size_t count = 0;
        for (std::size_t offset = 0; offset < found->size(); ++count) {
            edits.push_back({nextCodePoint(*found, offset), count < old.size() ? 0 : 1});
        }
        // As in Transformers, letters dropped at the very start are not counted.
        if (count < old.size() && !edits.empty()) {
            edits.back().change -= static_cast<int>(old.size() - count);
        }
        return true;
    }

    void editEach(CodePointView letters, std::vector<Edit>& edits) const {
        for (const CodePoint& letter : letters) {
            if (!replace({&letter, 1}, edits)) edits.push_back({letter.code, 0});
        }
    }

    std::vector<std::uint32_t> units_;
    std::string replacements_;
    std::shared_ptr<const icu::BreakIterator> graphemes_;
};

}  // namespace

Normaliser makeCharacterMap(const TokenizerJson& map) {
    const std::string bytes = bytesOf(map);
    if (bytes.empty()) return [](CodePoints&) {};
    return CharacterMap(bytes);
}

}  // namespace tailscope::subwords
