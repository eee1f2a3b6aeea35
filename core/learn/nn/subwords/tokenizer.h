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
    Span span;  ///< Of the text as it was given, on the edges of code points.

    bool operator==(const Piece&) const = default;
};

/// A pretrained model's way of cutting text into pieces. Several threads may use one at once.
class Tokenizer {
public:
    /// From a model's folder. Throws InputError, saying what to do, when its files are missing,
    /// damaged or of an unsupported kind.
    static std::unique_ptr<Tokenizer> load(const std::filesystem::path& folder);

    virtual ~Tokenizer() = default;

    /// In order, without the pieces that open and close every text.
    [[nodiscard]] virtual std::vector<Piece> cut(std::string_view text) const = 0;

    /// Such as [CLS] and [SEP]. GPT-2 has neither.
    [[nodiscard]] virtual std::vector<std::int32_t> opening() const = 0;
    [[nodiscard]] virtual std::vector<std::int32_t> closing() const = 0;
};

}  // namespace tailscope
