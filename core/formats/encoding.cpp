#include "core/formats/encoding.h"

#include <array>
#include <format>

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "core/formats/file_tree.h"
#include "core/formats/foreign.h"
#include "core/formats/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::string_view mend = "Save the file as UTF-8, or name its encoding with --encoding.";

struct ByteOrderMark {
    std::string_view bytes;
    const char* encoding;
};

// UTF-32LE's mark starts with UTF-16LE's, so it comes first.
constexpr std::array<ByteOrderMark, 5> byteOrderMarks{{{"\xef\xbb\xbf", "UTF-8"},
                                                       {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                       {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                       {"\xff\xfe", "UTF-16LE"},
                                                       {"\xfe\xff", "UTF-16BE"}}};

/// Separators and line ends are ASCII in any script, so UTF-16 has NULs on one side of its units.
std::string unmarkedUtf16(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < start.size(); ++at) zeros[at % 2] += start[at] == 0 ? 1 : 0;
    if (zeros[0] + zeros[1] < 2 + start.size() / 50) return {};
    if (zeros[1] > 4 * zeros[0]) return "UTF-16LE";
    return zeros[0] > 4 * zeros[1] ? "UTF-16BE" : "";
}

/// Any bytes are valid Windows-1252, so what speaks against it is counted instead. Western text has
/// its accents one or two at a time and almost never in pairs that are valid UTF-8.
bool looksWestern(std::string_view bytes) {
    std::size_t high = 0;
    std::size_t inLongRuns = 0;
    std::size_t validSequences = 0;
    std::size_t run = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (static_cast<unsigned char>(bytes[at]) < 0x80) {
            run = 0;
            continue;
        }
        if ("\x81\x8d\x8f\x90\x9d"sv.find(bytes[at]) != std::string_view::npos) return false;
        ++high;
        if (++run >= 4) inLongRuns += run == 4 ? 4 : 1;
        std::size_t next = at;
        if (nextCodePoint(bytes, next) == U'\ufffd') continue;
        // Accents, typographic punctuation and emoji: part of the file is surely UTF-8.
        if ("\xc3\xe2\xf0"sv.find(bytes[at]) != std::string_view::npos) return false;
        ++validSequences;
    }
    return 2 * inLongRuns <= high && 4 * validSequences <= high;
}

/// Java and old Python write an emoji as its two UTF-16 surrogates, three bytes each (CESU-8).
/// True if that was all that kept the bytes from being UTF-8, which they then are.
bool mendSurrogatePairs(std::string& bytes) {
    const auto isSurrogate = [&bytes](std::size_t at, int half) {
        return at + 3 <= bytes.size() && bytes[at] == '\xed' && (bytes[at + 1] & 0xf0) == half &&
               (bytes[at + 2] & 0xc0) == 0x80;
    };
    const auto bitsAt = [&bytes](std::size_t at) {
        return (bytes[at + 1] & 0x0f) << 6 | (bytes[at + 2] & 0x3f);
    };
    std::string mended;
    std::size_t done = 0;
    for (auto at = bytes.find('\xed'); at != std::string::npos; at = bytes.find('\xed', at + 1)) {
        if (!isSurrogate(at, 0xa0) || !isSurrogate(at + 3, 0xb0)) continue;
        mended.append(bytes, done, at - done);
        icu::UnicodeString(0x10000 + (bitsAt(at) << 10 | bitsAt(at + 3))).toUTF8String(mended);
        done = at + 6;
    }
    if (done == 0 || firstInvalidUtf8(mended.append(bytes, done))) return false;
    bytes = std::move(mended);
    return true;
}

/// " It may be Shift_JIS.", or nothing.
std::string guessAtEncoding(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    const std::string_view start = bytes.substr(0, 1 << 16);
    ucsdet_setText(detector.getAlias(), start.data(), static_cast<int>(start.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match == nullptr || ucsdet_getConfidence(match, &status) < 50) return {};
    const std::string_view name = ucsdet_getName(match, &status);
    return name == "UTF-8" ? "" : std::format(" It may be {}.", name);
}

std::string toUtf8(const TextFile& file, std::string_view bytes, const Task& task) {
    const std::string& encoding = file.encoding;
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
    const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    if (U_FAILURE(status)) {
        throw InputError(std::format(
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
                         std::format("this is not valid {}. {}", encoding, mend));
    }
    return text;
}

}  // namespace

std::string takeEncoding(const fs::path& path, std::string& start, const std::string& named) {
    refuseBinaryFormat(path, start);
    for (const ByteOrderMark& mark : byteOrderMarks) {
        if (!start.starts_with(mark.bytes)) continue;
        start.erase(0, mark.bytes.size());
        return mark.encoding;
    }
    return named.empty() ? unmarkedUtf16(start) : named;
}

std::size_t unitBytes(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    return encoding.empty() || U_FAILURE(status)
               ? 1
               : static_cast<std::size_t>(ucnv_getMinCharSize(converter.getAlias()));
}

void decodeInto(TextFile& file, std::string bytes, const Task& task) {
    const fs::path& path = file.path;
    const bool isUnknown = file.encoding.empty();
    if (!isUnknown && ucnv_compareNames(file.encoding.c_str(), "UTF-8") != 0) {
        file.text = toUtf8(file, bytes, task);
    } else if (const auto invalid = firstInvalidUtf8(bytes);
               !invalid || mendSurrogatePairs(bytes)) {
        file.encoding = "UTF-8";
        file.text = std::move(bytes);
    } else if (isUnknown && looksWestern(bytes)) {
        file.encoding = "windows-1252";
        file.text = toUtf8(file, bytes, task);
        task.warn(std::format(
            "{} is not UTF-8, and was read as Windows-1252. If line {} looks wrong, name the "
            "encoding with --encoding.",
            path.string(), file.linesBefore + lineAt(bytes, *invalid)));
    } else {
        throw InputError(
            path, file.linesBefore + lineAt(bytes, *invalid),
            std::format("this is not valid UTF-8.{} {}", guessAtEncoding(bytes), mend));
    }

    if (const std::size_t nul = file.text.find('\0'); nul != std::string::npos) {
        throw InputError(path, file.linesBefore + lineAt(file.text, nul),
                         std::format("there is a NUL character, which text does not have. "
                                     "Remove it if this is a text file. {}",
                                     mend));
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
