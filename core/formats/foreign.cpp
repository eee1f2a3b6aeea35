#include "core/formats/foreign.h"

#include <algorithm>
#include <array>
#include <format>
#include <vector>

#include "core/base/error.h"
#include "core/formats/bio.h"
#include "core/formats/lines.h"

namespace tailscope {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::string_view convert = "Convert it to CSV or JSON Lines.";

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view what,
                         std::string_view mend) {
    throw InputError(std::format("{} looks like {}, which Tailscope does not read yet. {}",
                                 path.string(), what, mend));
}

/// Trimmed, without empty lines and comments.
Lines firstLines(std::string_view text) {
    Lines lines;
    LineReader reader(text.substr(0, 1 << 16));
    while (const auto line = reader.next()) {
        const std::string_view content = trimmed(*line);
        if (!content.empty() && !content.starts_with('#')) lines.push_back(content);
    }
    return lines;
}

bool most(const Lines& lines, bool (*holds)(std::string_view)) {
    return 3 * static_cast<std::size_t>(std::ranges::count_if(lines, holds)) >= 2 * lines.size();
}

bool isYamlLine(std::string_view line) {
    if (line.starts_with("- ") || line == "---") return true;
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    return end > 0 && end < line.size() && (line.substr(end) == ":" || line.substr(end, 2) == ": ");
}

bool endsInTag(std::string_view line) {
    const std::size_t gap = line.find_last_of(" \t,;");
    return gap != std::string_view::npos && isTag(line.substr(gap + 1));
}

bool hasTree(std::string_view line) {
    return line.find("[IN:") != std::string_view::npos;
}

bool startsJsonArray(std::string_view line) {
    if (!line.starts_with('[')) return false;
    const std::string_view rest = trimmed(line.substr(1));
    return rest.empty() || rest.find_first_of("{[]\"") == 0;
}

}  // namespace

void refuseBinaryFormat(const std::filesystem::path& path, std::string_view bytes) {
    struct Signature {
        std::string_view start;
        std::string_view what;
        std::string_view mend;
    };
    constexpr std::array<Signature, 6> signatures{{
        {"PK\x03\x04", "an Excel workbook (.xlsx) or a zip archive",
         "Save the sheet as CSV, or unpack the archive."},
        {"\xd0\xcf\x11\xe0", "an Excel workbook (.xls)", "Save the sheet as CSV."},
        {"\x1f\x8b", "a gzip archive", "Unpack it first."},
        {"PAR1\x15", "a Parquet file", convert},
        {"%PDF-", "a PDF document", convert},
        {"SQLite format 3", "a SQLite database", "Export its rows as CSV or JSON Lines."},
    }};
    for (const Signature& signature : signatures) {
        if (bytes.starts_with(signature.start)) refuse(path, signature.what, signature.mend);
    }
}

void refuseTextFormat(const std::filesystem::path& path, std::string_view text) {
    const Lines lines = firstLines(text);
    if (lines.empty()) return;
    constexpr std::string_view oneObjectALine =
        R"(Write one object a line, such as {"text": "hello", "intent": "greet"}.)";
    if (startsJsonArray(lines[0])) refuse(path, "a JSON array", oneObjectALine);
    if (lines[0] == "{") refuse(path, "one JSON document", oneObjectALine);
    if (lines[0].starts_with("<?xml") || foldCase(lines[0]).starts_with("<!doctype")) {
        refuse(path, "XML or HTML", convert);
    }
    if (most(lines, isYamlLine)) refuse(path, "YAML or a Markdown list", convert);
    if (most(lines, hasTree)) refuse(path, "TOP trees", convert);
    if (most(lines, endsInTag)) {
        refuse(path, "CoNLL", "Convert it to JSON Lines, or to seq.in, seq.out and label.");
    }
}

}  // namespace tailscope
