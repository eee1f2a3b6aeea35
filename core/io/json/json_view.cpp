#include "core/io/json/json_view.h"

#include <algorithm>
#include <fmt/format.h>
#include <istream>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"
#include "core/io/lines.h"

namespace tailscope {

/// Adds one value to the index. It is also the parser's input, since the parser does not report
/// how far it has read.
class JsonDocument::Indexer final : public nlohmann::json_sax<Json>, public std::streambuf {
public:
    Indexer(JsonDocument& document, std::size_t offset, bool isOutline, std::string_view advice)
        : document_(document),
          start_(offset),
          end_(offset),
          isOutline_(isOutline),
          advice_(advice) {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it is only read.
        char* bytes = const_cast<char*>(text_.data());
        setg(bytes, bytes + offset, bytes + text_.size());
    }

    bool null() override { return add(); }
    bool boolean(bool) override { return add(); }
    bool number_integer(number_integer_t) override { return add(true); }
    bool number_unsigned(number_unsigned_t) override { return add(true); }
    bool number_float(number_float_t, const string_t&) override { return add(true); }
    bool binary(binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(); }
    bool start_object(std::size_t) override { return open(); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool string(string_t& value) override {
        add();
        return value.find('\0') == string_t::npos ||
               fail("a string holds a NUL character (\\u0000). Remove it.");
    }

    bool key(string_t& name) override {
        std::set<std::string>& keys = open_.back().keys;
        if (!string(name)) return false;
        if (keys.size() == limits::columns) {
            return fail(fmt::format("an object has more than {} keys, which is the limit.",
                                    withCommas(limits::columns)));
        }
        return isOutline_ || keys.insert(name).second ||
               fail(fmt::format("the key {} is there twice. Remove one.", shown(name)));
    }

    bool parse_error(std::size_t bytesRead, const std::string&,
                     const nlohmann::json::exception&) override {
        end_ = std::min(start_ + bytesRead, text_.size());
        if (start_ + bytesRead > text_.size()) {
            return fail(
                fmt::format("the JSON ends too soon. Close its quotes and brackets{}.", advice_));
        }
        const std::size_t line = text_.substr(0, end_ - 1).find_last_of("\r\n") + 1;
        std::size_t from = end_ - std::min<std::size_t>(end_ - line, 20);
        while (from > line && (text_[from] & 0xc0) == 0x80) --from;
        return fail(fmt::format(
            "this is not valid JSON, at character {} near {}. JSON has double quotes, no comma "
            "before a closing bracket, no comments, and null for a missing value.",
            codePointCount(Span{line, end_}.of(text_)), shown(text_.substr(from))));
    }

private:
    struct Container {
        std::size_t node = 0;
        std::set<std::string> keys;
    };

    int_type underflow() override {
        isAtEnd_ = true;
        return traits_type::eof();
    }

    bool add(bool isNumber = false) {
        // The parser skips a byte-order mark before a value, and reads one byte past a number.
        const std::size_t begin = text_.find_first_not_of(" \t\r\n,:\ufeff", end_);
        end_ = gptr() - eback() - (isNumber && !isAtEnd_ ? 1 : 0);
        if (isOutline_ && !open_.empty()) {
            // In an array, each item after the first is replaced by the next.
            const std::size_t item = open_.back().node + 1;
            if (item < nodes_.size() && text_[nodes_[item - 1].begin] == '[')
                nodes_.resize(item + nodes_[item].descendants + 1);
        }
        nodes_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end_)});
        return true;
    }

    bool open() {
        add();
        open_.push_back({nodes_.size() - 1});
        return open_.size() <= limits::nesting ||
               fail(fmt::format("the JSON is nested more than {} deep, which is the limit.",
                                limits::nesting));
    }

    bool close() {
        closeAt(gptr() - eback());
        return true;
    }

    void closeAt(std::size_t end) {
        JsonNode& node = nodes_[open_.back().node];
        node.end = static_cast<std::uint32_t>(end_ = end);
        node.descendants = static_cast<std::uint32_t>(&nodes_.back() - &node);
        open_.pop_back();
    }

    bool fail(std::string message) {
        document_.error_ = std::move(message);
        document_.errorOffset_ = std::max<std::size_t>(end_, 1) - 1;
        while (!open_.empty()) closeAt(text_.size());
        return false;
    }

    JsonDocument& document_;
    std::string_view text_ = document_.text_;
    std::vector<JsonNode>& nodes_ = document_.nodes_;
    std::size_t start_;
    std::size_t end_;  ///< Of the last value, key or bracket.
    bool isAtEnd_ = false;
    bool isOutline_;
    std::string_view advice_;
    std::vector<Container> open_;
};

JsonDocument::JsonDocument(std::string_view text, JsonScope scope) : text_(text) {
    read(scope, 0, " on this line");
}

JsonDocument::JsonDocument(const TextFile& file, JsonScope scope, std::size_t offset)
    : text_(file.text) {
    if (text_.find_first_not_of(" \t\r\n", offset) == std::string_view::npos) return;
    read(scope, offset, ", or copy the file again");
    if (!error_.empty()) throw InputError(file.path, lineAt(text_, errorOffset_), error_);
}

void JsonDocument::read(JsonScope scope, std::size_t offset, std::string_view adviceIfCutShort) {
    do {
        const std::size_t root = nodes_.size();
        Indexer indexer(*this, offset, scope == JsonScope::Outline, adviceIfCutShort);
        std::istream stream(&indexer);
        const bool isStrict = scope == JsonScope::OneValue;
        if (!Json::sax_parse(stream, &indexer, Json::input_format_t::json, isStrict)) return;
        offset = text_.find_first_not_of(" \t\r\n", nodes_[root].end);
    } while (scope == JsonScope::AllValues && offset != std::string_view::npos);
}

void JsonDocument::check() const {
    if (!error_.empty()) throw BadRow(error_);
}

JsonView JsonDocument::root() const {
    return nodes_.empty() ? JsonView() : JsonView(text_.begin(), nodes_.data());
}

std::vector<JsonView> JsonDocument::roots() const {
    std::vector<JsonView> roots;
    for (std::size_t at = 0; at < nodes_.size(); at += nodes_[at].descendants + 1) {
        roots.emplace_back(text_.begin(), &nodes_[at]);
    }
    return roots;
}

JsonView JsonView::childAt(const JsonNode* node) const {
    return node > node_ + node_->descendants ? JsonView()
                                             : JsonView(raw_.data() - node_->begin, node);
}

JsonView JsonView::childAfter(JsonView child) const {
    return child.exists() ? childAt(child.node_ + child.node_->descendants + 1) : child;
}

JsonView JsonView::first() const {
    if (isArray()) return childAt(node_ + 1);
    return isObject() ? childAfter(childAt(node_ + 1)) : JsonView();
}

JsonView JsonView::operator[](std::string_view key) const {
    if (!isObject()) return {};
    for (JsonView name = childAt(node_ + 1); name.exists(); name = childAfter(childAfter(name))) {
        if (name.raw_.substr(1, name.raw_.size() - 2) == key) return childAfter(name);
    }
    return {};
}

std::string JsonView::text() const {
    if (isNull()) return {};
    if (raw_.find_first_of("-0123456789") == 0) return std::string(raw_);
    if (!isString()) refuse("a string");
    if (raw_.find('\\') != std::string_view::npos) return Json::parse(raw_).get<std::string>();
    return std::string(raw_.substr(1, raw_.size() - 2));
}

std::vector<JsonView> JsonView::items() const {
    if (!isArray() && !isNull()) refuse("a list");
    std::vector<JsonView> items;
    for (JsonView item = first(); item.exists(); item = childAfter(item)) items.push_back(item);
    return items;
}

std::vector<std::pair<std::string, JsonView>> JsonView::members() const {
    if (isNull()) return {};
    if (!isObject()) refuse("an object");
    std::vector<std::pair<std::string, JsonView>> members;
    for (JsonView name = childAt(node_ + 1); name.exists(); name = childAfter(childAfter(name))) {
        members.emplace_back(name.text(), childAfter(name));
    }
    return members;
}

void JsonView::refuse(std::string_view expected) const {
    throw BadRow(fmt::format("there is {} where {} belongs. Correct it, or export the file again.",
                             exists() ? shown(raw_) : "nothing", expected));
}

}  // namespace tailscope
