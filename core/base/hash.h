#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/random.h"

struct evp_md_ctx_st;

namespace tailscope {

/// FNV-1a with a final mix. Example ids, folds and saved models depend on its values, so they may
/// never change.
constexpr std::uint64_t stableHash(std::string_view bytes, std::uint64_t salt = 0) {
    std::uint64_t hash = 0xcbf29ce484222325 ^ Random::mix(salt);
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return Random::mix(hash);
}

class Sha256 {
public:
    Sha256();

    void add(std::string_view bytes);

    /// Returns the digest in lower-case hexadecimal. Nothing can be added afterwards.
    std::string finish();

private:
    std::shared_ptr<evp_md_ctx_st> context_;
};

std::string sha256(std::string_view bytes);

}  // namespace tailscope
