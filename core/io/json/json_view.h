#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/io/encoding.h"

// A JSON text with the position of each value, for messages that name a line and for exports that
// keep the other bytes. The index takes 12 bytes a value, far less than a tree. It is built from
// nlohmann's parser, since simdjson cannot stop after one value or read up to an error.

namespace tailscope {

/// One value or key. The nodes of its contents follow it.
struct JsonNode {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t descendants = 0;
};

/// A value in a `JsonDocument`, which must outlive it. A missing value behaves as null.
class JsonView {
public:
    JsonView() = default;
    JsonView(const char* text, const JsonNode* node)
        : raw_(text + node->begin, text + node->end), node_(node) {}

    [[nodiscard]] bool exists() const { return node_ != nullptr; }
    [[nodiscard]] bool isObject() const { return raw_.starts_with('{'); }
    [[nodiscard]] bool isArray() const { return raw_.starts_with('['); }
    [[nodiscard]] bool isString() const { return raw_.starts_with('"'); }
    [[nodiscard]] bool isNull() const { return raw_.empty() || raw_ == "null"; }

    /// Missing unless this is an object with that member.
    JsonView operator[](std::string_view key) const;
    /// An array's first item, or an object's first value.
    [[nodiscard]] JsonView first() const;
    /// The value's bytes in the document.
    [[nodiscard]] std::string_view raw() const { return raw_; }

    // The next three treat null as empty, and throw BadRow for a value of another type.
    /// A string, or a number as it is written.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<JsonView> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonView>> members() const;

    /// Throws a BadRow which says that `expected`, such as "a list", belongs here.
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    /// The child at `node`, or a missing value if that is past the last child.
    [[nodiscard]] JsonView childAt(const JsonNode* node) const;
    [[nodiscard]] JsonView childAfter(JsonView child) const;

    std::string_view raw_;
    const JsonNode* node_ = nullptr;
};

enum class JsonScope : std::uint8_t {
    OneValue,    ///< Nothing may follow the value.
    AllValues,   ///< Any number of values, one after another.
    FirstValue,  ///< Whatever follows the value is not read.
    Outline,     ///< As `FirstValue`, but each array keeps only its first and last items.
};

/// Refers to its text, which must outlive it.
class JsonDocument {
public:
    /// Reads up to the first error, and does not throw, so that any text can be inspected. Values
    /// that are open at the error reach to the end of the text.
    JsonDocument(std::string_view text, JsonScope scope);

    /// Reads from the byte at `offset`. Throws InputError with the line, for the same errors as
    /// `parseJson`.
    explicit JsonDocument(const TextFile& file, JsonScope scope = JsonScope::OneValue,
                          std::size_t offset = 0);

    /// Throws BadRow if the text has an error.
    void check() const;

    [[nodiscard]] JsonView root() const;
    [[nodiscard]] std::vector<JsonView> roots() const;

private:
    class Indexer;

    void read(JsonScope scope, std::size_t offset, std::string_view adviceIfCutShort);

    std::string_view text_;
    std::vector<JsonNode> nodes_;
    std::string error_;
    std::size_t errorOffset_ = 0;
};

}  // namespace tailscope
