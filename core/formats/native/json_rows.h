#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/label_names.h"

namespace tailscope {

/// Converts JSON objects to rows. Keys have the same meanings as a table's columns. It also accepts
/// Hugging Face's numbered labels, parallel lists of tokens and tags, and MASSIVE's `annot_utt`.
class JsonRowReader {
public:
    explicit JsonRowReader(Collector& rows);

    /// Whether the object is one row, with its fields inside other members.
    [[nodiscard]] bool isNestedRow(const Json& object) const;

    /// Moves from `object`. `others` is null, or has members for the row's `extra`. Throws BadRow.
    Row read(Json& object);
    Row read(Json& object, Json others);

private:
    /// The meaning of a list of keys. The strings name keys that are not fields but may hold the
    /// text or the slots, and are empty if there is no such key.
    struct KeyLayout {
        std::vector<Field> fields;
        std::string tokens;
        std::string tags;
        std::string marked;
        std::string unreadSlots;  ///< From `unreadSlotsNote`.
    };

    const KeyLayout& layoutOf(const Json& object);
    KeyLayout interpret(const std::vector<std::string>& keys);
    std::string textOf(const std::string& key, Field field, Json& value);
    std::vector<std::string> tagsIn(const std::string& key, const Json& value);
    void readSlots(Example& example, const KeyLayout& layout, Json& others, const std::string* key,
                   const Json* slots);
    std::vector<Span> fit(Example& example, const std::vector<std::string_view>& tokens,
                          Json& others);

    Collector& rows_;
    LabelNames labelNames_;
    std::vector<std::string> paths_;  ///< The columns that the options name by dotted paths.
    std::map<std::vector<std::string>, KeyLayout> layouts_;
    decltype(layouts_)::iterator last_ = layouts_.end();
};

}  // namespace tailscope
