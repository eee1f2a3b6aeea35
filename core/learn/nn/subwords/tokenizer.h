#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace tailscope {

struct Piece {
    std::int32_t id = 0;
    Span span;  ///< In the original text, on code point boundaries.

    bool operator==(const Piece&) const = default;
};

/// A pretrained model's subword tokenizer. Several threads may use one at once.
class Tokenizer {
public:
    /// From a model's folder. Throws InputError, saying what to do, when its files are missing,
    /// damaged or of an unsupported kind.
    static std::unique_ptr<Tokenizer> load(const std::filesystem::path& folder);

    virtual ~Tokenizer() = default;

    /// Returns the pieces in order, without the special tokens at the start and the end.
    [[nodiscard]] virtual std::vector<Piece> cut(std::string_view text) const = 0;

    /// The special tokens around every text, such as [CLS] and [SEP]. GPT-2 has none.
    [[nodiscard]] virtual std::vector<std::int32_t> opening() const = 0;
    [[nodiscard]] virtual std::vector<std::int32_t> closing() const = 0;
};

}  // namespace tailscope
