#include "core/learn/nn/tensor/safetensors.h"

#include <array>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <fstream>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

using TypeName = std::pair<at::ScalarType, std::string_view>;
constexpr std::array typeNames{TypeName{at::kFloat, "F32"},     TypeName{at::kDouble, "F64"},
                               TypeName{at::kLong, "I64"},      TypeName{at::kHalf, "F16"},
                               TypeName{at::kBFloat16, "BF16"}, TypeName{at::kInt, "I32"},
                               TypeName{at::kByte, "U8"},       TypeName{at::kBool, "BOOL"}};

constexpr std::uint64_t longestHeader = 100'000'000;  // The format's own limit.

}  // namespace

TensorReader::TensorReader(std::filesystem::path path) : path_(std::move(path)) {
    std::ifstream stream(path_, std::ios::binary);
    if (!stream) throw Error(fmt::format("The weights file {} is missing.", path_.string()));
    try {
        readHeader(stream);
    } catch (const Error&) {
        throw;
    } catch (const std::exception&) {
        throw damaged("its header is not a safetensors one");
    }
}

Error TensorReader::damaged(std::string_view why) const {
    return Error(fmt::format("The weights file {} is damaged: {}.", path_.string(), why));
}

void TensorReader::readHeader(std::istream& stream) {
    const std::uint64_t fileSize = std::filesystem::file_size(path_);
    std::uint64_t headerSize = 0;
    stream.read(reinterpret_cast<char*>(&headerSize), sizeof headerSize);
    if (stream && std::string_view(reinterpret_cast<char*>(&headerSize), 8) == "version ")
        throw damaged("it is a Git LFS pointer, and `git lfs pull` gets the weights");
    if (!stream || headerSize > std::min(longestHeader, fileSize - sizeof headerSize))
        throw damaged("it has no header");
    std::string text(headerSize, '\0');
    stream.read(text.data(), std::ssize(text));
    const auto start = static_cast<std::int64_t>(sizeof headerSize + headerSize);

    const auto header = nlohmann::json::parse(text);
    for (const auto& [name, entry] : header.items()) {
        if (name == "__metadata__") {
            if (!entry.is_null()) entry.get_to(metadata_);
            continue;
        }
        const auto dtype = entry.at("dtype").get<std::string>();
        const auto* type = std::ranges::find(typeNames, dtype, &TypeName::second);
        if (type == typeNames.end()) throw damaged("it has numbers of the unknown type " + dtype);
        const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
        const auto [begin, end] =
            entry.at("data_offsets").get<std::pair<std::int64_t, std::int64_t>>();
        if (begin < 0 || begin > end || std::cmp_greater(end, fileSize - start))
            throw damaged("it is cut short");
        auto bytes = static_cast<double>(at::elementSize(type->first));
        for (const std::int64_t size : shape) bytes *= size < 0 ? NAN : static_cast<double>(size);
        if (bytes != static_cast<double>(end - begin))
            throw damaged("a tensor's shape and size differ");
        entries_[name] = {type->first, shape, start + begin, start + end};
    }
}

std::vector<std::string> TensorReader::names() const {
    return transformed(entries_, [](const auto& entry) { return entry.first; });
}

Tensor TensorReader::read(const std::string& name) const {
    const Entry& entry = entries_.at(name);
    Tensor tensor = at::empty(entry.shape, entry.type);
    std::ifstream stream(path_, std::ios::binary);
    stream.seekg(entry.begin).read(static_cast<char*>(tensor.data_ptr()), entry.end - entry.begin);
    if (!stream) throw damaged("it cannot be read to its end");
    return tensor;
}

Tensor TensorReader::map(const std::string& name) const {
    const Entry& entry = entries_.at(name);
    return at::from_file(path_.string(), false, entry.end, at::kByte)
        .slice(0, entry.begin)
        .view(entry.type)
        .view(entry.shape);
}

void TensorReader::checkHas(const TensorMap& tensors) const {
    for (const auto& [name, tensor] : tensors) {
        const auto entry = entries_.find(name);
        if (entry == entries_.end() || tensor.sizes() != entry->second.shape)
            throw damaged("it does not fit the model at " + name);
    }
}

void TensorReader::readInto(const TensorMap& tensors) const {
    checkHas(tensors);
    const at::NoGradGuard noGradients;
    for (const auto& [name, tensor] : tensors) tensor.copy_(read(name));
}

TensorMap TensorReader::under(const std::string& prefix) const {
    TensorMap found;
    for (const auto& [name, entry] : entries_) {
        if (name.starts_with(prefix)) found[name.substr(prefix.size())] = read(name);
    }
    return found;
}

void TensorFile::write(const std::filesystem::path& path) const {
    nlohmann::json header{{"__metadata__", metadata}};
    std::uint64_t offset = 0;
    for (const auto& [name, tensor] : tensors) {
        header[name] = {
            {"dtype", std::ranges::find(typeNames, tensor.scalar_type(), &TypeName::first)->second},
            {"shape", tensor.sizes().vec()},
            {"data_offsets", {offset, offset + tensor.nbytes()}}};
        offset += tensor.nbytes();
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' ');
    writeFile(path, [&](std::ostream& stream) {
        const std::uint64_t headerSize = text.size();
        stream.write(reinterpret_cast<const char*>(&headerSize), sizeof headerSize) << text;
        for (const auto& [name, tensor] : tensors) {
            const Tensor packed = tensor.cpu().contiguous();
            stream.write(static_cast<const char*>(packed.const_data_ptr()),
                         static_cast<std::streamsize>(packed.nbytes()));
        }
    });
}

void TensorFile::add(const std::string& prefix, const TensorMap& more) {
    for (const auto& [name, tensor] : more) tensors[prefix + name] = tensor;
}

TensorMap tensorsUnder(const TensorMap& all, const std::string& prefix) {
    TensorMap some;
    for (auto each = all.lower_bound(prefix); each != all.end() && each->first.starts_with(prefix);
         ++each)
        some[each->first.substr(prefix.size())] = each->second;
    return some;
}

}  // namespace tailscope
