#include "core/io/text_stream.h"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>
#include <utility>

#include "core/io/lines.h"

namespace tailscope {
namespace {

/// Enough to recognise a file that is not text.
constexpr std::size_t startBytes = 4096;
constexpr std::size_t longestLineBytes = 64 << 20;

/// Whether this is a zip of one file. A workbook is refused later, as not being text.
bool isZippedFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string start(4, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (packingOf(start) != Packing::Zip) return false;
    Unpacker zip(path, true);
    std::size_t files = 0;
    while (const auto member = zip.next()) {
        if (member->name.starts_with("xl/workbook")) return false;
        ++files;
    }
    if (files == 1) return true;
    throw InputError(fmt::format("{} does not hold just one file. Unpack it, and name the logs.",
                                 path.string()));
}

Unpacker open(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored))
        throw InputError(fmt::format("There is no file {}.", path.string()));
    if (std::filesystem::is_directory(path, ignored)) {
        throw InputError(fmt::format("{} is a folder. Name the files in it.", path.string()));
    }
    return {path, isZippedFile(path)};
}

}  // namespace

TextStream::TextStream(const std::filesystem::path& path, const std::string& encoding, Task task,
                       std::size_t blockBytes)
    : file_(open(path)),
      name_(path),
      task_(std::move(task)),
      blockBytes_(blockBytes),
      block_{.path = path} {
    const auto member = file_.next();
    ended_ = !member;
    if (member && !member->name.empty()) name_ = member->name;
    readBytes(startBytes);
    encoding_ = takeEncoding(path, bytes_, encoding);
    appendLines();
}

bool TextStream::advance(std::size_t keepFrom) {
    if (isLastBlock()) return false;
    block_.text.erase(0, keepFrom);
    block_.linesBefore = lines_ - countLineEnds(block_.text);
    appendLines();
    return true;
}

std::optional<double> TextStream::fraction() const {
    std::error_code isPipe;
    const auto size = std::filesystem::file_size(block_.path, isPipe);
    if (isPipe || size == 0) return std::nullopt;
    return std::min(1.0, static_cast<double>(file_.packedBytesRead()) / static_cast<double>(size));
}

void TextStream::readBytes(std::size_t count) {
    try {
        ended_ = ended_ || !file_.read(bytes_, count);
    } catch (const InputError&) {
        throw InputError(block_.path, lines_ + 1,
                         "the file is cut short after this line, or is damaged. Copy it again.");
    }
}

void TextStream::appendLines() {
    std::size_t end = 0;
    std::size_t searched = 0;
    while (end == 0 && !isLastBlock()) {
        task_.throwIfStopped();
        if (bytes_.size() > longestLineBytes) {
            throw InputError(block_.path, lines_ + 1,
                             "the line does not end. Write one utterance or one row a line.");
        }
        readBytes(blockBytes_);
        end = ended_ ? bytes_.size() : endOfLastLine(searched);
        searched = bytes_.size();
    }
    TextFile lines{.path = block_.path, .encoding = encoding_, .linesBefore = lines_};
    decodeInto(lines, bytes_.substr(0, end), task_);
    bytes_.erase(0, end);
    lines_ += countLineEnds(lines.text);
    block_.encoding = lines.encoding;
    block_.text += lines.text;
}

/// The offset after the last line end, or 0 if there is none after `from`. It never splits a CRLF,
/// which would count as two line ends.
std::size_t TextStream::endOfLastLine(std::size_t from) const {
    const std::size_t unit = unitBytes(encoding_);
    const auto characterAt = [&](std::size_t at) {
        std::string bytes = bytes_.substr(at, unit);
        if (encoding_.ends_with("BE") || encoding_.ends_with("be")) std::ranges::reverse(bytes);
        return bytes.find_first_not_of('\0', 1) == std::string::npos ? bytes[0] : '\0';
    };
    const std::size_t first = std::max<std::size_t>(from / unit, 1);
    const auto has = [&](char byte) {
        return bytes_.find(byte, (first - 1) * unit) < bytes_.size();
    };
    if (!has('\n') && !has('\r')) return 0;
    for (std::size_t next = bytes_.size() / unit; next-- > first;) {
        const char last = characterAt((next - 1) * unit);
        if (last == '\n' || (last == '\r' && characterAt(next * unit) != '\n')) return next * unit;
    }
    return 0;
}

}  // namespace tailscope
