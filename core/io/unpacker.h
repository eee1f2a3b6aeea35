#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct archive;

namespace tailscope {

enum class Packing : std::uint8_t { None, Gzip, Zip };

/// From a file's first four bytes.
Packing packingOf(std::string_view start);

/// The only use of libarchive. It reads a zip member by member, and anything else as one member,
/// gzipped or not. Everything throws InputError for a file that is damaged or encrypted.
class Unpacker {
public:
    struct Member {
        std::string name;         ///< Valid UTF-8, relative, with no "." or "..".
        std::uintmax_t size = 0;  ///< As a zip declares it.
    };

    /// The caller must say whether it is a zip, since that needs seeking, which a pipe cannot do.
    Unpacker(std::filesystem::path path, bool isZip);
    /// `bytes` have to outlive this object. `name` is for messages.
    Unpacker(std::filesystem::path name, std::string_view bytes);

    /// Goes on to the next file, past folders, links and what file managers leave behind.
    std::optional<Member> next();

    /// Adds up to `count` bytes of the member to `bytes`. False once the member has ended.
    bool read(std::string& bytes, std::size_t count);

    /// How many times the member was gzipped.
    [[nodiscard]] int layers() const;
    [[nodiscard]] std::int64_t packedBytesRead() const;

private:
    void setUp();
    [[noreturn]] void refuse() const;

    std::filesystem::path path_;
    bool isZip_;
    std::shared_ptr<archive> archive_;
};

[[noreturn]] void refuseDamagedArchive(const std::filesystem::path& path);
[[noreturn]] void refuseNestedArchive(const std::filesystem::path& path);

}  // namespace tailscope
