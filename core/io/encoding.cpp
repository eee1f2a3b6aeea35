#include "core/io/encoding.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include <simdjson.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "core/io/file_tree.h"
#include "core/io/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view encodingFix =
    "Save the file as UTF-8, or name its encoding with --encoding.";

std::string toUtf8(const TextFile& file, std::string_view bytes, const Task& task) {
    const std::string& encoding = file.encoding;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
    const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    if (U_FAILURE(status)) {
        throw InputError(fmt::format(
            "Unknown encoding '{}'. Use a name such as UTF-8, UTF-16, windows-1252 or Shift_JIS.",
            encoding));
    }
    std::string text;
    std::array<char, 1 << 16> block{};
    std::array<UChar, 1024> pivot{};
    UChar* pivotRead = pivot.data();
    UChar* pivotWritten = pivot.data();
    const char* source = bytes.data();
    do {
        task.throwIfStopped();
        status = U_ZERO_ERROR;
        char* target = block.data();
        ucnv_convertEx(to.getAlias(), from.getAlias(), &target, block.data() + block.size(),
                       &source, bytes.data() + bytes.size(), pivot.data(), &pivotRead,
                       &pivotWritten, pivot.data() + pivot.size(), false, true, &status);
        text.append(block.data(), target);
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    if (U_FAILURE(status)) {
        icu::UnicodeString(pivotRead, static_cast<int>(pivotWritten - pivotRead))
            .toUTF8String(text);
        throw InputError(file.path, file.linesBefore + lineAt(text, text.size()),
                         fmt::format("this is not valid {}. {}", encoding, encodingFix));
    }
    return text;
}

}  // namespace

std::string takeEncoding(const fs::path& path, std::string& start, const std::string& named) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t length = 0;
    const char* marked = ucnv_detectUnicodeSignature(
        start.data(), static_cast<std::int32_t>(std::min<std::size_t>(start.size(), 4)), &length,
        &status);
    // Plain text can start with the same bytes as the marks of UTF-7 and similar encodings.
    if (marked == nullptr || !std::string_view(marked).starts_with("UTF-") || start[0] == '+') {
        if (!named.empty()) return named;
        // Binary formats other than PDF have several NUL bytes in their headers. A single NUL is
        // reported later, with its line.
        const std::string_view head = std::string_view(start).substr(0, 4096);
        if (std::ranges::count(head, '\0') < 2 && !head.starts_with("%PDF-")) return "UTF-8";
        throw InputError(
            fmt::format("{} is not a text file. Unpack it, or save its rows as CSV or JSON Lines. "
                        "If it is text in UTF-16, name that with --encoding.",
                        path.string()));
    }
    start.erase(0, length);
    return marked;
}

std::size_t unitBytes(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    return U_FAILURE(status) ? 1
                             : static_cast<std::size_t>(ucnv_getMinCharSize(converter.getAlias()));
}

void decodeInto(TextFile& file, std::string bytes, const Task& task) {
    const fs::path& path = file.path;
    if (ucnv_compareNames(file.encoding.c_str(), "UTF-8") != 0) {
        file.text = toUtf8(file, bytes, task);
    } else if (!simdjson::validate_utf8(bytes)) {
        throw InputError(path,
                         file.linesBefore + lineAt(bytes, firstInvalidUtf8(bytes).value_or(0)),
                         fmt::format("this is not valid UTF-8. {}", encodingFix));
    } else {
        file.encoding = "UTF-8";
        file.text = std::move(bytes);
    }
    if (const std::size_t nul = file.text.find('\0'); nul != std::string::npos) {
        throw InputError(path, file.linesBefore + lineAt(file.text, nul),
                         fmt::format("there is a NUL character, which text does not have. "
                                     "Remove it if this is a text file. {}",
                                     encodingFix));
    }
}

TextFile decodeText(const fs::path& path, std::string bytes, const std::string& encoding,
                    const Task& task) {
    TextFile file{.path = path, .encoding = takeEncoding(path, bytes, encoding)};
    decodeInto(file, std::move(bytes), task);
    return file;
}

TextFile readTextFile(const fs::path& path, const std::string& encoding, const Task& task) {
    return FileTree(task).text(path, encoding);
}

}  // namespace tailscope
