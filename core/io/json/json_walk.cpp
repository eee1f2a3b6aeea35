#include "core/io/json/json_walk.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

#include <nlohmann/json.hpp>

#include "core/formats/json_view.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"

namespace tailscope {

char JsonWalk::peek() {
    offset_ = std::min(text_.find_first_not_of(" \t\r\n", offset_), text_.size());
    line_ += countLineEnds(Span{counted_, offset_}.of(text_));
    counted_ = offset_;
    if (onLine_) onLine_(line_);
    return offset_ < text_.size() ? text_[offset_] : '\0';
}

Json JsonWalk::value() {
    peek();
    const std::string_view rest = text_.substr(offset_);
    const std::size_t length = lengthOfJsonValue(rest);
    offset_ += length;
    return parseJson(rest.substr(0, length));
}

void JsonWalk::skipLine() {
    offset_ = std::min(text_.find_first_of("\r\n", offset_), text_.size());
}

void JsonWalk::take(char mark) {
    if (peek() != mark) {
        throw BadRow(fmt::format(
            "this is not valid JSON: {} belongs here, and there is {}. Add it.", shown({&mark, 1}),
            offset_ < text_.size() ? shown(text_.substr(offset_)) : "the end of the file"));
    }
    ++offset_;
}

void JsonWalk::each(char open, char close, const std::function<void()>& visit) {
    take(open);
    for (bool isFirst = true; peek() != close && peek() != 0; isFirst = false) {
        if (!isFirst) take(',');
        if (peek() == close) throw BadRow("JSON has no comma before a closing bracket. Remove it.");
        visit();
    }
    take(close);
}

void JsonWalk::eachItem(const std::function<void()>& visit) {
    each('[', ']', visit);
}

void JsonWalk::eachMember(const std::function<void(const std::string&)>& visit) {
    std::set<std::string> keys;
    each('{', '}', [&] {
        if (peek() != '"') take('"');
        const auto [key, isNew] = keys.insert(value().get<std::string>());
        if (!isNew)
            throw BadRow(fmt::format("the key {} is there twice. Remove one.", shown(*key)));
        take(':');
        visit(*key);
    });
}

}  // namespace tailscope
