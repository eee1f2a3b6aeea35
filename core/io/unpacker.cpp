#include "core/io/unpacker.h"

#include <algorithm>
#include <clocale>
#include <fmt/format.h>
#include <utility>

#include <archive.h>
#include <archive_entry.h>

#include "core/base/error.h"
#include "core/io/limits.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// libarchive converts names to the thread's locale, and loses those that the locale cannot hold.
class Utf8Locale {
public:
    Utf8Locale() {
        static auto* const utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        previous_ = ::uselocale(utf8);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { ::uselocale(previous_); }

private:
    locale_t previous_;
};

/// Makes a member's name safe and relative. Empty for the files that operating systems add.
std::string tidyName(std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (firstInvalidUtf8(name)) {  // The zip does not say which code page this is.
        std::string escaped;
        for (const unsigned char byte : name) {
            escaped += byte < 0x80 ? std::string(1, byte) : fmt::format("%{:02X}", byte);
        }
        name = std::move(escaped);
    }
    std::string tidy;
    for (const fs::path& step : fs::path(name).relative_path()) {
        const std::string& part = step.native();
        if (part.empty() || part == "." || part == "..") continue;
        if (part == "__MACOSX" || part.starts_with("._") || part == ".DS_Store" ||
            part == "Thumbs.db" || part == "desktop.ini") {
            return {};
        }
        tidy.append(tidy.empty() ? "" : "/").append(part);
    }
    return tidy;
}

}  // namespace

Packing packingOf(std::string_view start) {
    if (start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06")) return Packing::Zip;
    return start.starts_with("\x1f\x8b") ? Packing::Gzip : Packing::None;
}

Unpacker::Unpacker(fs::path path, bool isZip) : path_(std::move(path)), isZip_(isZip) {
    setUp();
    if (archive_read_open_filename(archive_.get(), path_.c_str(), 1 << 16) == ARCHIVE_OK) return;
    if (archive_errno(archive_.get()) != EACCES) refuse();
    throw InputError(fmt::format("Cannot read {}. Check its permissions.", path_.string()));
}

Unpacker::Unpacker(fs::path name, std::string_view bytes)
    : path_(std::move(name)), isZip_(packingOf(bytes) == Packing::Zip) {
    setUp();
    if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
        refuse();
    }
}

void Unpacker::setUp() {
    archive_.reset(archive_read_new(), archive_read_free);
    if (isZip_) {
        // Use only the index: a truncated zip would seem complete if it were read from the front.
        archive_read_support_format_zip_seekable(archive_.get());
        archive_read_set_format_option(archive_.get(), "zip", "mac-ext", nullptr);
        return;
    }
    archive_read_support_filter_gzip(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
}

std::optional<Unpacker::Member> Unpacker::next() {
    const Utf8Locale locale;
    archive_entry* entry = nullptr;
    while (true) {
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) return std::nullopt;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse();
        if (!isZip_) return Member{};
        if (archive_entry_is_encrypted(entry) != 0) {
            throw InputError(
                fmt::format("{} is encrypted. Unpack it with its password, and name the files.",
                            path_.string()));
        }
        const char* given = archive_entry_pathname(entry);
        if (given == nullptr) refuse();
        std::string name = tidyName(given);
        if (name.empty() || archive_entry_filetype(entry) != AE_IFREG) continue;
        return Member{std::move(name), static_cast<std::uintmax_t>(archive_entry_size(entry))};
    }
}

bool Unpacker::read(std::string& bytes, std::size_t count) {
    std::size_t filled = bytes.size();
    bytes.resize(filled + count);
    la_ssize_t read = 1;
    while (read > 0 && filled < bytes.size()) {
        read = archive_read_data(archive_.get(), &bytes[filled], bytes.size() - filled);
        if (read < 0) refuse();
        filled += read;
    }
    bytes.resize(filled);
    return read > 0;
}

int Unpacker::layers() const {
    return archive_filter_count(archive_.get()) - 1;
}

std::int64_t Unpacker::packedBytesRead() const {
    return archive_filter_bytes(archive_.get(), -1);
}

void Unpacker::refuse() const {
    const char* reason = archive_error_string(archive_.get());
    const std::string_view cause = reason != nullptr ? reason : "";
    if (cause.find("too many filters") != std::string_view::npos) refuseNestedArchive(path_);
    if (cause.starts_with("Unsupported ZIP compression")) {
        throw InputError(
            fmt::format("{} is compressed in a way that Tailscope does not read. Unpack it first.",
                        path_.string()));
    }
    refuseDamagedArchive(path_);
}

void refuseDamagedArchive(const fs::path& path) {
    throw InputError(fmt::format("{} is cut short or damaged. Copy it again.", path.string()));
}

void refuseNestedArchive(const fs::path& path) {
    throw InputError(fmt::format(
        "{} has archives nested more than {} deep, which is the limit. Unpack it first.",
        path.string(), limits::archiveNesting));
}

}  // namespace tailscope
