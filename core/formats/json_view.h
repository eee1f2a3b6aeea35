#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/formats/collector.h"

namespace tailscope {

/// Of the value at the start of `text`, by its quotes and brackets alone.
std::size_t lengthOfJsonValue(std::string_view text);

/// A value inside the text of a JSON document. No tree is built, so a large file takes no more room
/// than its text, and each value knows its line. On text that is not JSON the answers mean nothing
/// but are safe, so a format can be told by them before the file is checked.
class JsonView {
public:
    /// The first value of `text`; with none, the view is null.
    explicit JsonView(std::string_view text = {});

    [[nodiscard]] bool isObject() const { return rest_.starts_with('{'); }
    [[nodiscard]] bool isArray() const { return rest_.starts_with('['); }
    [[nodiscard]] bool isString() const { return rest_.starts_with('"'); }
    /// Also for what is not there.
    [[nodiscard]] bool isNull() const { return rest_.empty() || rest_.starts_with('n'); }

    /// Null unless this is an object with that member.
    JsonView operator[](std::string_view key) const;
    /// An array's first item, or an object's first value; otherwise null.
    [[nodiscard]] JsonView first() const;
    /// The value that follows this one in its array or its file; null after the last.
    [[nodiscard]] JsonView next() const;

    [[nodiscard]] std::string_view raw() const;
    [[nodiscard]] const char* start() const { return rest_.data(); }

    // These take null as empty, and throw BadRow for a value of another kind.
    /// A string, or a number as it is written.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<JsonView> items() const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonView>> members() const;

    /// The members that are not among `taken` or empty, as an `extra`.
    [[nodiscard]] std::string extraBeyond(std::initializer_list<std::string_view> taken) const;

    /// Throws the BadRow which says that `expected`, such as "a list", belongs here.
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    std::string_view rest_;  ///< From the value to the end of the document.
};

/// A JSON file that is being read: keeps the collector at the line of the value in hand.
class JsonFile {
public:
    /// Throws as `checkJson` does.
    JsonFile(const TextFile& file, Collector& rows, bool several = false);

    [[nodiscard]] JsonView root() const { return JsonView(file_.text); }
    void moveTo(JsonView value);

    /// Calls `read` for each item of a list, which may be null. Where items share a line, a BadRow
    /// gets the item's number.
    void forEach(JsonView list, const std::function<void(JsonView)>& read);

private:
    const TextFile& file_;
    Collector& rows_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
};

}  // namespace tailscope
