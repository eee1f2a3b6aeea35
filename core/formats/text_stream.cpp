#include "core/formats/text_stream.h"

#include <algorithm>
#include <format>
#include <utility>

#include <archive.h>

#include "core/formats/lines.h"

namespace tailscope {
namespace {

/// Enough to tell the encoding by.
constexpr std::size_t startBytes = 4096;
constexpr std::size_t longestLineBytes = 64 << 20;

}  // namespace

TextStream::TextStream(const std::filesystem::path& path, const std::string& encoding, Task task,
                       std::size_t blockBytes)
    : file_(archive_read_new(), archive_read_free),
      task_(std::move(task)),
      blockBytes_(blockBytes),
      block_{.path = path} {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored))
        throw InputError(std::format("There is no file {}.", path.string()));
    if (std::filesystem::is_directory(path, ignored)) {
        throw InputError(std::format("{} is a folder. Name the files in it.", path.string()));
    }
    archive_read_support_filter_gzip(file_.get());
    archive_read_support_format_raw(file_.get());
    archive_read_support_format_empty(file_.get());
    archive_entry* entry = nullptr;
    int status = archive_read_open_filename(file_.get(), path.c_str(), 1 << 16);
    if (status == ARCHIVE_OK) status = archive_read_next_header(file_.get(), &entry);
    if (status < ARCHIVE_OK) {
        throw InputError(std::format(
            "Cannot read {}. Check that you may, and that it was copied whole.", path.string()));
    }
    ended_ = status == ARCHIVE_EOF;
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
    return std::min(1.0, static_cast<double>(archive_filter_bytes(file_.get(), -1)) /
                             static_cast<double>(size));
}

void TextStream::readBytes(std::size_t count) {
    std::size_t filled = bytes_.size();
    bytes_.resize(filled + count);
    while (!ended_ && filled < bytes_.size()) {
        const la_ssize_t read =
            archive_read_data(file_.get(), &bytes_[filled], bytes_.size() - filled);
        if (read < 0)
            throw InputError(block_.path, lines_ + 1,
                             "the file breaks off after this line, or is damaged. Copy it again.");
        ended_ = read == 0;
        filled += read;
    }
    bytes_.resize(filled);
}

void TextStream::appendLines() {
    std::size_t end = 0;
    while (end == 0 && !isLastBlock()) {
        task_.throwIfStopped();
        if (bytes_.size() > longestLineBytes) {
            throw InputError(block_.path, lines_ + 1,
                             "the line does not end. Write one utterance or one row a line.");
        }
        readBytes(blockBytes_);
        end = ended_ ? bytes_.size() : endOfLastLine();
    }
    TextFile lines{.path = block_.path, .encoding = encoding_, .linesBefore = lines_};
    decodeInto(lines, bytes_.substr(0, end), task_);
    bytes_.erase(0, end);
    const auto isAscii = [](unsigned char byte) { return byte < 0x80; };
    if (encoding_.empty() && !std::ranges::all_of(lines.text, isAscii)) encoding_ = lines.encoding;
    lines_ += countLineEnds(lines.text);
    block_.encoding = lines.encoding;
    block_.text += lines.text;
}

/// 0 if there is none. It never divides a CRLF, which would count as two line ends.
std::size_t TextStream::endOfLastLine() const {
    const std::size_t unit = unitBytes(encoding_);
    const auto characterAt = [&](std::size_t at) {
        std::string bytes = bytes_.substr(at, unit);
        if (encoding_.ends_with("BE") || encoding_.ends_with("be")) std::ranges::reverse(bytes);
        return bytes.find_first_not_of('\0', 1) == std::string::npos ? bytes[0] : '\0';
    };
    for (std::size_t next = bytes_.size() / unit; next-- > 1;) {
        const char last = characterAt((next - 1) * unit);
        if (last == '\n' || (last == '\r' && characterAt(next * unit) != '\n')) return next * unit;
    }
    return 0;
}

}  // namespace tailscope
