#include "core/io/json/json_text.h"

#include <fmt/format.h>
#include <istream>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

class CheckedBuilder final : public nlohmann::json_sax<Json> {
public:
    /// Unless it `keeps`, it holds only the keys of the objects that are open.
    CheckedBuilder(Json& root, bool keeps) : root_(root), keeps_(keeps) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(withoutNul(value)); }
    bool binary(binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(Json::array()); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool start_object(std::size_t) override {
        open(Json::object());
        members().reserve(12);  // Growing would copy every member, since the keys are const.
        return true;
    }

    bool key(string_t& name) override {
        if (members().size() == limits::columns) {
            throw BadRow(fmt::format("an object has more than {} keys, which is the limit.",
                                     withCommas(limits::columns)));
        }
        if (!members().emplace(withoutNul(name), nullptr).second) {
            throw BadRow(fmt::format("the key {} is there twice. Remove one.", shown(name)));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&,
                     const nlohmann::json::exception&) override {
        faultAt_ = position;
        return false;
    }

    /// How many bytes had been read when the syntax failed.
    [[nodiscard]] std::size_t faultAt() const { return faultAt_; }

private:
    static string_t& withoutNul(string_t& text) {
        if (text.find('\0') == string_t::npos) return text;
        throw BadRow("a string holds a NUL character (\\u0000). Remove it.");
    }

    Json::object_t& members() { return open_.back()->get_ref<Json::object_t&>(); }

    Json& place() {
        if (open_.empty()) return root_;
        if (!keeps_ && open_.back()->is_array()) open_.back()->clear();
        return open_.back()->is_array() ? open_.back()->emplace_back() : members().back().second;
    }

    bool add(Json value) {
        place() = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == limits::nesting) {
            throw BadRow(fmt::format("the JSON is nested more than {} deep, which is the limit.",
                                     limits::nesting));
        }
        open_.push_back(&(place() = std::move(container)));
        return true;
    }

    bool close() {
        if (!keeps_) *open_.back() = nullptr;
        open_.pop_back();
        return true;
    }

    Json& root_;
    bool keeps_;
    std::size_t faultAt_ = 0;
    std::vector<Json*> open_;
};

/// Tells how far the parser has read, which it does not say itself.
class TextBuffer final : public std::streambuf {
public:
    explicit TextBuffer(const std::string& text) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it is only read.
        char* start = const_cast<char*>(text.data());
        setg(start, start, start + text.size());
    }

    [[nodiscard]] std::size_t offset() const { return gptr() - eback(); }
};

[[noreturn]] void refuseSyntax(std::string_view line, std::size_t position) {
    std::size_t from = position - std::min<std::size_t>(position, 20);
    while (from > 0 && (line[from] & 0xc0) == 0x80) --from;
    throw BadRow(fmt::format(
        "this is not valid JSON, at character {} near {}. JSON has double quotes, no comma "
        "before a closing bracket, no comments, and null for a missing value.",
        codePointCount(line.substr(0, position)), shown(line.substr(from))));
}

}  // namespace

Json parseJson(std::string_view text) {
    Json value;
    CheckedBuilder builder(value, true);
    if (Json::sax_parse(text, &builder)) return value;
    if (builder.faultAt() <= text.size()) refuseSyntax(text, builder.faultAt());
    throw BadRow("the JSON ends too soon. Close its quotes and brackets on this line.");
}

void checkJson(const TextFile& file, bool several) {
    const std::string_view text = file.text;
    TextBuffer buffer(file.text);
    std::istream stream(&buffer);
    const auto lastRead = [&buffer] { return std::max<std::size_t>(buffer.offset(), 1) - 1; };
    try {
        while (text.find_first_not_of(" \t\r\n", buffer.offset()) != std::string_view::npos) {
            const std::size_t start = buffer.offset();
            Json value;
            CheckedBuilder builder(value, false);
            if (Json::sax_parse(stream, &builder, Json::input_format_t::json, !several)) continue;
            if (start + builder.faultAt() > text.size()) {
                throw BadRow(
                    "the JSON ends too soon. Close its quotes and brackets, or copy the file "
                    "again.");
            }
            const std::size_t lineStart = text.substr(0, lastRead()).find_last_of("\r\n") + 1;
            refuseSyntax(text.substr(lineStart), buffer.offset() - lineStart);
        }
    } catch (const BadRow& problem) {
        throw InputError(file.path, lineAt(text, lastRead()), problem.what());
    }
}

const Json& memberOf(const Json& object, const char* key) {
    static const Json none;
    const auto member = object.find(key);
    return member == object.end() ? none : *member;
}

bool scanFlatObject(std::string_view text, const std::vector<std::string>& keys,
                    std::vector<std::string_view>& values) {
    const auto take = [&text](char mark) {
        while (text.starts_with(' ')) text.remove_prefix(1);
        const bool isThere = text.starts_with(mark);
        if (isThere) text.remove_prefix(1);
        return isThere;
    };
    const auto takeValue = [&] {
        const bool isString = take('"');
        const std::size_t end = isString ? text.find('"') : text.find_first_not_of("0123456789.");
        if (end == std::string_view::npos) return false;
        const std::string_view value = values.emplace_back(text.substr(0, end));
        text.remove_prefix(end + (isString ? 1 : 0));
        return isString || !value.empty();
    };
    values.clear();
    if (keys.empty() || text.find('\\') != std::string_view::npos) return false;
    for (const std::string& key : keys) {
        if (!take(values.empty() ? '{' : ',') || !takeValue() || values.back() != key) return false;
        values.pop_back();
        if (!take(':') || !takeValue()) return false;
    }
    return take('}') && text.empty();
}

void appendJsonString(std::string& json, std::string_view text) {
    json += '"';
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        if (letter == '"' || letter == '\\') json += '\\';
        if (letter == '\n') {
            json += "\\n";
        } else if (letter < ' ' || letter == 0x85 || letter == 0x2028 || letter == 0x2029) {
            // Python's splitlines() ends a line at the last three.
            json += fmt::format("\\u{:04x}", static_cast<unsigned>(letter));
        } else {
            for (std::size_t at = start; at < offset; ++at) json += text[at];
        }
    }
    json += '"';
}

}  // namespace tailscope
