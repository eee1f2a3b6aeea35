#include "core/io/foreign.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <vector>

#include "core/base/error.h"
#include "core/io/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::string_view convert = "Convert it to CSV or JSON Lines.";
constexpr std::string_view unpack = "Unpack it first, or pack it as .zip or .gz.";

[[noreturn]] void refuse(const std::filesystem::path& path, std::string_view what,
                         std::string_view mend) {
    throw InputError(fmt::format("{} looks like {}, which Tailscope does not read yet. {}",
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

}  // namespace

void refuseBinaryFormat(const std::filesystem::path& path, std::string_view bytes) {
    struct Signature {
        std::string_view start;
        std::string_view what;
        std::string_view mend;
    };
    constexpr std::array<Signature, 9> signatures{{
        {"PK\x03\x04", "an Excel workbook (.xlsx)",
         "Workbooks are read only as examples or predictions; save this sheet as CSV."},
        {"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook (.xls)",
         "Save it as .xlsx with no password, or as CSV."},
        {"7z\xbc\xaf", "a 7-Zip archive", unpack},
        {"Rar!\x1a", "a RAR archive", unpack},
        {"\xfd"
         "7zXZ",
         "an xz archive", unpack},
        {"\x28\xb5\x2f\xfd", "a Zstandard archive", unpack},
        {"PAR1\x15", "a Parquet file", convert},
        {"%PDF-", "a PDF document", convert},
        {"SQLite format 3", "a SQLite database", "Export its rows as CSV or JSON Lines."},
    }};
    for (const Signature& signature : signatures) {
        if (bytes.starts_with(signature.start)) refuse(path, signature.what, signature.mend);
    }
    constexpr std::size_t tarMark = 257;
    if (bytes.size() > tarMark && bytes[tarMark - 1] == 0 && bytes.substr(tarMark, 5) == "ustar") {
        refuse(path, "a tar archive", unpack);
    }
}

void refuseTextFormat(const std::filesystem::path& path, std::string_view text) {
    const Lines lines = firstLines(text);
    if (lines.empty()) return;
    if (lines[0].starts_with("<?xml") || foldCase(lines[0]).starts_with("<!doctype")) {
        refuse(path, "XML or HTML", convert);
    }
    const auto opensJson = [](std::string_view line) {
        return line == "{" || line == "[" || line.starts_with("[{");
    };
    if (lines.size() > 1 && opensJson(lines[1]) &&
        (lines[0].starts_with("//") || lines[0].starts_with("```"))) {
        throw InputError(path.string() +
                         " has a comment or a code fence above its JSON. Remove it.");
    }
    if (most(lines, isYamlLine)) refuse(path, "YAML or a Markdown list", convert);
}

}  // namespace tailscope
