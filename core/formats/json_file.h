#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/formats/collector.h"
#include "core/io/json/json_view.h"
#include "core/io/lines.h"

namespace tailscope {

/// A JSON file that is being imported. It keeps the collector at the line of the current value.
class JsonFile : public JsonDocument {
public:
    JsonFile(const TextFile& file, Collector& rows, JsonScope scope = JsonScope::OneValue);

    void moveTo(JsonView value);

    /// Calls `read` for each item of a list, which may be null. If items share a line, the message
    /// of a BadRow gets the item's number.
    void forEach(JsonView list, const std::function<void(JsonView)>& read);

private:
    const TextFile& file_;
    Collector& rows_;
    LineCounter lines_;
    std::size_t line_ = 1;
};

/// The tree of one row or cell. Throws BadRow if that is beyond the size limit.
Json parseRow(JsonView value);

/// The text for an `extra`: the object's members, without empty ones and those named in `taken`.
std::string extraBeyond(JsonView object, std::initializer_list<std::string_view> taken);

}  // namespace tailscope
