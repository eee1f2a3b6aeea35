#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/io/encoding.h"

// A user's YAML as a tree that knows its lines, read within the limits.

namespace tailscope {

/// A scalar keeps its spelling, so `no`, `null` and `007` can be names.
struct YamlNode {
    enum class Kind : std::uint8_t { Plain, Quoted, Literal, Folded, List, Map };

    Kind kind = Kind::Plain;
    bool isInline = false;  ///< It is in brackets or braces, or comes from an alias.
    std::uint32_t line = 0;
    std::uint32_t column = 0;  ///< From 0.
    std::string text;
    std::vector<YamlNode> children;  ///< For a map, keys and values alternate.

    [[nodiscard]] bool isScalar() const { return kind != Kind::List && kind != Kind::Map; }
    [[nodiscard]] bool isNull() const;

    /// The value under a map's key, or the key itself; null if there is none.
    [[nodiscard]] const YamlNode* find(std::string_view key) const;
    [[nodiscard]] const YamlNode* findKey(std::string_view key) const;

    /// Converts with the types of YAML 1.2. A number that JSON would write differently stays a
    /// string.
    [[nodiscard]] Json toJson() const;
};

/// Returns the root of each document, with aliases expanded. If `onItem` is set, it gets the items
/// of the list under a root's `listKey` one by one, and they are not kept. Throws InputError with
/// the line.
std::vector<YamlNode> readYaml(const TextFile& file, std::string_view listKey = {},
                               const std::function<void(const YamlNode&)>& onItem = {});

}  // namespace tailscope
