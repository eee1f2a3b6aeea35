#include "core/io/archives.h"

#include <algorithm>
#include <fmt/format.h>

#include <boost/crc.hpp>

#include "core/base/wording.h"
#include "core/io/limits.h"
#include "core/io/unpacker.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t blockBytes = 1 << 20;
/// A gzip does not declare its size, so one larger than this is measured before it is kept in
/// memory.
constexpr std::size_t heldUnmeasured = 32 << 20;

/// libarchive does not check the CRC. The last eight bytes hold the CRC and the length of the last
/// gzip member, which is usually the only one.
bool matchesChecksum(std::string_view packed, std::string_view bytes) {
    const auto wordAt = [packed](std::size_t fromEnd) {
        std::uint32_t word = 0;
        for (std::size_t at = 4; at > 0; --at) {
            word = word << 8 | static_cast<unsigned char>(packed[packed.size() - fromEnd + at - 1]);
        }
        return word;
    };
    if (wordAt(4) > bytes.size()) return false;
    const std::string_view last = bytes.substr(bytes.size() - wordAt(4));
    boost::crc_32_type crc;
    crc.process_bytes(last.data(), last.size());
    return crc.checksum() == wordAt(8);
}

/// Reads the rest of a member, and throws unless it has the declared `size`.
std::string readExactly(Unpacker& unpacker, const fs::path& name, std::size_t size,
                        const Task& task) {
    std::string bytes;
    bytes.reserve(size + 1);
    while (unpacker.read(bytes, std::min(blockBytes, size + 1 - bytes.size())) &&
           bytes.size() <= size) {
        task.throwIfStopped();
    }
    if (bytes.size() != size) refuseDamagedArchive(name);
    return bytes;
}

}  // namespace

UnpackBudget::UnpackBudget(fs::path path, std::uintmax_t packedBytes)
    : path_(std::move(path)),
      whole_(std::clamp(packedBytes * limits::packingRatio, limits::bytesAtAnyRatio,
                        limits::fileBytes)),
      left_(whole_) {}

void UnpackBudget::spend(std::uintmax_t bytes) {
    if (bytes <= left_) {
        left_ -= bytes;
        return;
    }
    if (whole_ == limits::fileBytes || bytes > limits::fileBytes) {
        throw InputError(
            fmt::format("{} is larger than the limit of {} GB when unpacked. Divide it into files.",
                        path_.string(), limits::fileBytes / 1'000'000'000));
    }
    throw InputError(fmt::format(
        "{} is too large when unpacked: over {} MB, and over {} times its size, which is the "
        "limit. If it does hold data, unpack it first.",
        path_.string(), withCommas(static_cast<std::int64_t>(whole_ / 1'000'000)),
        limits::packingRatio));
}

std::string gunzip(const fs::path& name, std::string_view packed, UnpackBudget& budget,
                   const Task& task) {
    Unpacker unpacker(name, packed);
    bool hasMore = unpacker.next().has_value();
    if (unpacker.layers() == 0) refuseDamagedArchive(name);
    if (unpacker.layers() > limits::archiveNesting) refuseNestedArchive(name);
    std::string bytes;
    std::size_t size = 0;
    while (hasMore) {
        task.throwIfStopped();
        if (size > heldUnmeasured) bytes.clear();
        const std::size_t before = bytes.size();
        hasMore = unpacker.read(bytes, std::clamp<std::size_t>(size, 4096, blockBytes));
        budget.spend(bytes.size() - before);
        size += bytes.size() - before;
    }
    if (bytes.size() < size) {
        Unpacker again(name, packed);
        again.next();
        bytes = readExactly(again, name, size, task);
    }
    if (unpacker.layers() == 1 && !matchesChecksum(packed, bytes)) refuseDamagedArchive(name);
    return bytes;
}

std::vector<std::pair<std::string, std::string>> unzip(const fs::path& name,
                                                       std::string_view packed,
                                                       UnpackBudget& budget, const Task& task) {
    // The declared sizes are checked before anything is unpacked, and enforced while unpacking.
    Unpacker index(name, packed);
    while (const auto member = index.next()) {
        task.throwIfStopped();
        budget.spend(member->size);
        budget.spend(name.native().size() + member->name.size());
    }
    std::vector<std::pair<std::string, std::string>> files;
    Unpacker unpacker(name, packed);
    while (auto member = unpacker.next()) {
        task.throwIfStopped();
        files.emplace_back(std::move(member->name),
                           readExactly(unpacker, name, member->size, task));
    }
    return files;
}

}  // namespace tailscope
