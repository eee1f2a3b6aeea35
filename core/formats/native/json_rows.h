#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/label_names.h"

namespace tailscope {

/// Makes rows of JSON objects, whose keys mean what a table's columns do. It also takes Hugging
/// Face's numbered labels and parallel tokens and tags, and MASSIVE's `annot_utt`.
class JsonRowReader {
public:
    explicit JsonRowReader(Collector& rows) : rows_(rows), labelNames_(rows) {}

    /// Moves from `object`. `others` is null, or has members for the row's `extra`. Throws BadRow.
    Row read(Json& object);
    Row read(Json& object, Json others);

private:
    /// Keys that are no field of ours but may hold the text or the slots are named, or empty.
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
    std::map<std::vector<std::string>, KeyLayout> layouts_;
    decltype(layouts_)::iterator last_ = layouts_.end();
};

}  // namespace tailscope
