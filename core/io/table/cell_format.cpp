#include "core/io/table/cell_format.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <memory>
#include <ranges>

#include <unicode/decimfmt.h>
#include <unicode/smpdtfmt.h>

#include "core/text/unicode.h"

// Excel's format codes, translated into ICU's patterns.

namespace tailscope {
namespace {

constexpr std::size_t longestCode = 255;  // Excel's own limit.

/// ECMA-376, part 1, section 18.8.30.
std::string builtInCode(std::size_t format) {
    static const std::map<std::size_t, const char*> codes{{1, "0"},
                                                          {2, "0.00"},
                                                          {3, "#,##0"},
                                                          {4, "#,##0.00"},
                                                          {9, "0%"},
                                                          {10, "0.00%"},
                                                          {11, "0.00E+00"},
                                                          {14, "yyyy-mm-dd"},
                                                          {15, "d-mmm-yy"},
                                                          {16, "d-mmm"},
                                                          {17, "mmm-yy"},
                                                          {18, "h:mm AM/PM"},
                                                          {19, "h:mm:ss AM/PM"},
                                                          {20, "h:mm"},
                                                          {21, "h:mm:ss"},
                                                          {22, "yyyy-mm-dd h:mm"},
                                                          {37, "#,##0"},
                                                          {38, "#,##0"},
                                                          {39, "#,##0.00"},
                                                          {40, "#,##0.00"},
                                                          {45, "mm:ss"},
                                                          {46, "[h]:mm:ss"},
                                                          {47, "mm:ss"}};
    const bool isRegionalDate = (format >= 27 && format <= 36) || (format >= 50 && format <= 58);
    const auto found = codes.find(isRegionalDate ? 14 : format);
    return found == codes.end() ? "" : found->second;
}

/// A run of one letter or sign of the code, or some text that is shown as it is.
struct Piece {
    std::string text;
    bool isLiteral = false;
};

/// Tokenizes the code's first section, which is for positive numbers. Colours, locales and padding
/// are dropped.
std::vector<Piece> tokenizeCode(std::string_view code) {
    std::vector<Piece> pieces;
    while (!code.empty() && code[0] != ';') {
        const std::string lower(
            1, static_cast<char>(std::tolower(static_cast<unsigned char>(code[0]))));
        std::size_t length = 1;
        if (code[0] == '"' || code[0] == '[') {
            length = std::min(code.find(code[0] == '"' ? '"' : ']', 1), code.size() - 1) + 1;
            const std::string_view inside =
                code.substr(1, length - std::min<std::size_t>(length, 2));
            if (code[0] == '"') {
                pieces.push_back({std::string(inside), true});
            } else if (inside.starts_with('$')) {  // A currency, as in [$€-407].
                pieces.push_back({std::string(inside.substr(1, inside.find('-') - 1)), true});
            } else if (inside == "h" || inside == "hh") {
                pieces.push_back({"[h]"});
            }
        } else if (code[0] == '\\' || code[0] == '_' || code[0] == '*') {
            if (code.size() > 1) nextCodePoint(code, length);
            if (code[0] == '\\') pieces.push_back({std::string(code.substr(1, length - 1)), true});
        } else if (code.starts_with("AM/PM") || code.starts_with("am/pm") ||
                   code.starts_with("E+")) {
            length = code[0] == 'E' ? 2 : 5;
            pieces.push_back({code[0] == 'E' ? "E+" : "a"});
        } else if (lower.find_first_of("ymdhs0#?.,%") == 0) {
            length = std::min(code.find_first_not_of(code[0]), code.size());
            pieces.push_back({std::string(length, lower[0] == '?' ? '#' : lower[0])});
        } else {
            nextCodePoint(code, length = 0);
            pieces.push_back({std::string(code.substr(0, length)), true});
        }
        code.remove_prefix(length);
    }
    return pieces;
}

bool startsWith(const Piece& piece, std::string_view letters) {
    return !piece.isLiteral && piece.text.find_first_of(letters) == 0;
}

/// Adjacent literals share one pair of quotes, since ICU reads two quotes as an apostrophe.
void appendLiteral(std::string& pattern, std::string_view text) {
    if (text.empty()) return;
    if (pattern.ends_with('\'')) {
        pattern.pop_back();
    } else {
        pattern += '\'';
    }
    for (const char byte : text) pattern.append(byte == '\'' ? 2 : 1, byte);
    pattern += '\'';
}

std::string datePattern(std::vector<Piece> pieces) {
    const bool hasHalves =
        std::ranges::any_of(pieces, [](const Piece& each) { return startsWith(each, "a"); });
    std::vector<Piece*> fields;
    for (Piece& piece : pieces) {
        if (startsWith(piece, "ymdhsa[")) fields.push_back(&piece);
    }
    std::string pattern;
    for (const Piece& piece : pieces) {
        const auto at = std::ranges::find(fields, &piece);
        if (at == fields.end()) {
            appendLiteral(pattern, piece.text);
            continue;
        }
        // An m is a minute after hours or before seconds, and otherwise a month.
        const bool isMinute = (at != fields.begin() && startsWith(**(at - 1), "h[")) ||
                              (at + 1 != fields.end() && startsWith(**(at + 1), "s"));
        char letter = piece.text[0];
        if (letter == 'm' && !isMinute) letter = 'M';
        if (letter == 'd' && piece.text.size() > 2) letter = 'E';
        if (letter == 'h' && !hasHalves) letter = 'H';
        if (letter != '[') pattern.append(piece.text.size(), letter);
    }
    return pattern;
}

std::function<std::string(double)> dateFormatter(const std::vector<Piece>& pieces,
                                                 bool counts1904) {
    UErrorCode status = U_ZERO_ERROR;
    const auto format = std::make_shared<icu::SimpleDateFormat>(
        icu::UnicodeString::fromUTF8(datePattern(pieces)), icu::Locale::getUS(), status);
    format->setTimeZone(*icu::TimeZone::getGMT());
    const bool isDuration = pieces.front().text == "[h]";
    return [format, isDuration, daysBefore1970 = counts1904 ? 24107 : 25569](double days) {
        if (days < 0 || days > 3e6) return std::string();  // Excel shows no such date either.
        icu::UnicodeString shown;
        std::string text = isDuration ? std::to_string(std::llround(days * 86400) / 3600) : "";
        return format->format(1000 * std::round((days - daysBefore1970) * 86400), shown)
            .toUTF8String(text);
    };
}

std::function<std::string(double)> numberFormatter(const std::vector<Piece>& pieces) {
    const auto isDigit = [](const Piece& each) { return startsWith(each, "0#"); };
    const auto first = std::ranges::find_if(pieces, isDigit);
    if (first == pieces.end()) return {};
    const auto end = std::ranges::find_if(pieces | std::views::reverse, isDigit).base();
    if (std::any_of(first, end, [](const Piece& each) { return each.isLiteral; })) return {};
    std::string pattern;
    for (const Piece& piece : pieces) {
        if (piece.isLiteral) {
            appendLiteral(pattern, piece.text);
        } else {
            pattern += piece.text;
        }
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::DecimalFormatSymbols symbols(icu::Locale::getUS(), status);
    const auto format = std::make_shared<icu::DecimalFormat>(icu::UnicodeString::fromUTF8(pattern),
                                                             symbols, status);
    if (U_FAILURE(status)) return {};
    format->setRoundingMode(icu::NumberFormat::kRoundHalfUp);
    return [format](double number) {
        icu::UnicodeString shown;
        std::string text;
        return format->format(number, shown).toUTF8String(text);
    };
}

}  // namespace

void CellFormats::define(std::size_t format, std::string code) {
    if (code.size() <= longestCode) codes_[format] = std::move(code);
}

void CellFormats::addStyle(std::size_t format) {
    formatOfStyle_.push_back(format);
}

const CellFormats::Style& CellFormats::styleOf(std::size_t style) const {
    const std::size_t format = style < formatOfStyle_.size() ? formatOfStyle_[style] : 0;
    const auto [entry, isNew] = styles_.try_emplace(format);
    if (!isNew) return entry->second;
    const std::vector<Piece> pieces =
        tokenizeCode(codes_.contains(format) ? codes_.at(format) : builtInCode(format));
    const bool isDate =
        std::ranges::any_of(pieces, [](const Piece& each) { return startsWith(each, "ymdhs["); });
    return entry->second = {isDate,
                            isDate ? dateFormatter(pieces, counts1904_) : numberFormatter(pieces)};
}

std::string CellFormats::show(double number, std::size_t style) const {
    const Formatter& formatter = styleOf(style).formatter;
    return formatter ? formatter(number) : "";
}

bool CellFormats::isDate(std::size_t style) const {
    return styleOf(style).isDate;
}

}  // namespace tailscope
