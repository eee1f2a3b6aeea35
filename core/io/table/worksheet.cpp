#include "core/io/table/worksheet.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include <unicode/unistr.h>

#include "core/base/wording.h"
#include "core/io/limits.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

std::size_t numberIn(std::string_view text, std::size_t otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// The row and the column of "B7", from 1; 0 for what is missing.
std::pair<std::size_t, std::size_t> placeOf(std::string_view cell) {
    std::size_t column = 0;
    for (; !cell.empty() && cell[0] >= 'A' && cell[0] <= 'Z'; cell.remove_prefix(1)) {
        column = std::min(column * 26 + (cell[0] - 'A' + 1), limits::columns + 1);
    }
    return {numberIn(cell, 0), column};
}

/// Excel writes 0.93 as 0.93000000000000005, and shows 15 digits.
std::string shownNumber(const std::string& text) {
    double number = 0;
    const char* end = text.data() + text.size();
    if (text.find_first_of(".eE") == std::string::npos ||
        std::from_chars(text.data(), end, number).ptr != end)
        return text;
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                         std::chars_format::general, 15)
                               .ptr};
}

}  // namespace

void CellText::open(std::string_view element) {
    inGuide_ = inGuide_ || element == "rPh";
    inText_ = !inGuide_ && (element == "t" || element == "v");
}

void CellText::close(std::string_view element) {
    inGuide_ = inGuide_ && element != "rPh";
    inText_ = false;
}

bool CellText::add(std::string_view text) {
    if (inText_) text_ += text;
    return text_.size() <= 4 * limits::textCharacters;
}

/// Excel escapes the characters that XML cannot hold, as in _x000D_.
std::string CellText::take() {
    if (text_.find("_x") == std::string::npos) return std::exchange(text_, {});
    std::string text;
    icu::UnicodeString units;
    for (std::string_view rest = text_; !rest.empty();) {
        std::uint16_t unit = 0;
        if (rest.size() >= 7 && rest.starts_with("_x") && rest[6] == '_' &&
            std::from_chars(&rest[2], &rest[6], unit, 16).ptr == &rest[6] && unit != 0) {
            units.append(static_cast<char16_t>(unit));
            rest.remove_prefix(7);
            continue;
        }
        units.toUTF8String(text) += rest[0];
        units.remove();
        rest.remove_prefix(1);
    }
    text_.clear();
    return units.toUTF8String(text);
}

SheetReader::SheetReader(const Sheet& sheet, const Task& task)
    : sheet_(sheet), budget_(sheet.path, sheet.packedBytes) {
    rewind();
    while (xml_ && xml_->advance()) task.throwIfStopped();
    if (rows_ > 0) budget_.spend(rows_ * (endColumn_ - firstColumn_) * sizeof(Cell));
    isMeasured_ = true;
    rewind();
}

void SheetReader::rewind() {
    ready_.clear();
    merges_.clear();
    row_ = {};
    text_ = {};
    isFilled_ = false;
    column_ = 0;
    xml_.emplace(sheet_.path, sheet_.xml,
                 XmlReader::Handlers{
                     [this](auto element, const auto& attribute) { open(element, attribute); },
                     [this](std::string_view element) { close(element); },
                     [this](std::string_view text) {
                         if (text_.add(text)) return;
                         refuse("a cell is longer than " + withCommas(limits::textCharacters) +
                                " characters, which is the limit. Shorten it.");
                     }});
}

bool SheetReader::next(Record& record) {
    while (ready_.empty()) {
        if (!xml_ || !xml_->advance()) return false;
    }
    record = std::move(ready_.front());
    ready_.pop_front();
    return true;
}

void SheetReader::open(std::string_view element, const XmlReader::Attributes& attribute) {
    text_.open(element);
    if (element == "row") {
        row_.line = numberIn(attribute("r"), row_.line + 1);
        column_ = 0;
    } else if (element == "c") {
        const std::size_t named = placeOf(attribute("r")).second;
        column_ = named > 0 ? named : column_ + 1;
        type_ = attribute("t");
        style_ = numberIn(attribute("s"), 0);
        hasFormula_ = false;
        if (column_ > limits::columns) {
            refuse("the row has more than " + withCommas(limits::columns) +
                   " cells, which is the limit.");
        }
    } else if (element == "f") {
        hasFormula_ = true;
    } else if (element == "mergeCell" && !isMeasured_) {
        const std::string_view range = attribute("ref");
        mergedDownTo_[placeOf(range)] = placeOf(range.substr(range.find(':') + 1)).first;
    }
}

void SheetReader::close(std::string_view element) {
    text_.close(element);
    if (element == "c") finishCell();
    if (element == "row") finishRow();
}

void SheetReader::finishCell() {
    std::string text = text_.take();
    std::string exact;
    // A formula whose result is an empty text has the type str.
    const bool isUncomputed = text.empty() && hasFormula_ && type_ != "str";
    if ((text.empty() && !isUncomputed) || column_ == 0) return;
    if (isUncomputed) {
        text = "=";
    } else if (type_ == "s") {
        const std::size_t index = numberIn(text, -1);
        if (index >= sheet_.sharedStrings->size())
            refuse("a cell's text is missing from the workbook. Save it again.");
        text = (*sheet_.sharedStrings)[index];
    } else if (type_ == "b") {
        text = text == "0" ? "FALSE" : "TRUE";
    } else if (type_.empty() || type_ == "n") {
        double number = 0;
        const bool isNumber =
            std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
        text = shownNumber(text);
        if (std::string shown = isNumber ? sheet_.formats->show(number, style_) : "";
            !shown.empty()) {
            if (!sheet_.formats->isDate(style_)) exact = text;
            text = std::move(shown);
        }
    }
    // A short reference can stand for a long text, so a small sheet can be a large table.
    if (!isMeasured_) budget_.spend(text.size());
    if (trimmed(text).empty()) return;
    isFilled_ = true;
    if (!isMeasured_) {
        firstColumn_ = std::min(firstColumn_, column_);
        endColumn_ = std::max(endColumn_, column_ + 1);
        return;
    }
    if (const auto merged = mergedDownTo_.find({row_.line, column_});
        merged != mergedDownTo_.end()) {
        merges_[column_] = {merged->second, text};
    }
    row_.cells.resize(endColumn_ - firstColumn_);
    row_.cells[column_ - firstColumn_] = {
        .text = std::move(text), .exact = std::move(exact), .isUncomputed = isUncomputed};
}

void SheetReader::finishRow() {
    if (!std::exchange(isFilled_, false)) return;
    if (!isMeasured_) {
        ++rows_;
        return;
    }
    std::erase_if(merges_, [this](const auto& merge) { return merge.second.lastRow < row_.line; });
    for (const auto& [column, merge] : merges_) {
        std::string& text = row_.cells[column - firstColumn_].text;
        if (!text.empty()) continue;
        budget_.spend(merge.text.size());
        text = merge.text;
    }
    ready_.push_back({row_.line, std::exchange(row_.cells, {})});
}

void SheetReader::refuse(const std::string& problem) const {
    throw InputError(sheet_.path, row_.line, problem);
}

}  // namespace tailscope
