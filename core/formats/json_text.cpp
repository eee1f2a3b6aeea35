#include "core/formats/json_text.h"

#include <format>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/formats/bad_row.h"
#include "core/formats/limits.h"

namespace tailscope {
namespace {

class CheckedBuilder final : public nlohmann::json_sax<Json> {
public:
    CheckedBuilder(Json& root, std::string_view text) : root_(root), text_(text) {}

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
            throw BadRow(std::format("an object has more than {} keys, which is the limit.",
                                     withCommas(limits::columns)));
        }
        if (!members().emplace(withoutNul(name), nullptr).second) {
            throw BadRow(std::format("the key {} is there twice. Remove one.", shown(name)));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&,
                     const nlohmann::json::exception&) override {
        if (position > text_.size()) {
            throw BadRow("the JSON ends too soon. Close its quotes and brackets on this line.");
        }
        std::size_t from = position - std::min<std::size_t>(position, 20);
        while (from > 0 && (text_[from] & 0xc0) == 0x80) --from;
        throw BadRow(std::format(
            "this is not valid JSON, at character {} near {}. JSON has double quotes, no comma "
            "before a closing bracket, no comments, and null for a missing value.",
            codePointCount(text_.substr(0, position)), shown(text_.substr(from))));
    }

private:
    static string_t& withoutNul(string_t& text) {
        if (text.find('\0') == string_t::npos) return text;
        throw BadRow("a string holds a NUL character (\\u0000). Remove it.");
    }

    Json::object_t& members() { return open_.back()->get_ref<Json::object_t&>(); }

    Json& place() {
        if (open_.empty()) return root_;
        return open_.back()->is_array() ? open_.back()->emplace_back() : members().back().second;
    }

    bool add(Json value) {
        place() = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == limits::nesting) {
            throw BadRow(std::format("the JSON is nested more than {} deep, which is the limit.",
                                     limits::nesting));
        }
        open_.push_back(&(place() = std::move(container)));
        return true;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    Json& root_;
    std::string_view text_;
    std::vector<Json*> open_;
};

}  // namespace

Json parseJson(std::string_view text) {
    Json value;
    CheckedBuilder builder(value, text);
    Json::sax_parse(text, &builder);
    return value;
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
            json += std::format("\\u{:04x}", static_cast<unsigned>(letter));
        } else {
            for (std::size_t at = start; at < offset; ++at) json += text[at];
        }
    }
    json += '"';
}

}  // namespace tailscope
