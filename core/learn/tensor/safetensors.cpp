#include "core/learn/tensor/safetensors.h"

#include <array>
#include <bit>
#include <format>
#include <fstream>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace tailscope {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

using TypeName = std::pair<at::ScalarType, std::string_view>;
constexpr std::array typeNames{TypeName{at::kFloat, "F32"}, TypeName{at::kDouble, "F64"},
                               TypeName{at::kLong, "I64"}};

Tensor readTensor(std::istream& stream, const nlohmann::json& entry, std::uint64_t dataStart,
                  std::uint64_t fileSize) {
    const auto dtype = entry.at("dtype").get<std::string>();
    const auto* type = std::ranges::find(typeNames, dtype, &TypeName::second);
    if (type == typeNames.end()) throw Error("it has numbers of the unknown type " + dtype);
    const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
    const auto [begin, end] =
        entry.at("data_offsets").get<std::pair<std::uint64_t, std::uint64_t>>();
    if (begin > end || end > fileSize - dataStart) throw Error("it is cut short");
    auto bytes = static_cast<double>(at::elementSize(type->first));
    for (const std::int64_t size : shape)
        bytes *= static_cast<double>(std::max<std::int64_t>(size, 0));
    if (bytes != static_cast<double>(end - begin)) throw Error("a tensor's shape and size differ");

    Tensor tensor = at::empty(shape, type->first);
    stream.seekg(static_cast<std::streamoff>(dataStart + begin));
    stream.read(static_cast<char*>(tensor.data_ptr()), static_cast<std::streamsize>(end - begin));
    if (!stream) throw Error("it cannot be read to its end");
    return tensor;
}

}  // namespace

TensorFile TensorFile::read(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw Error(std::format("The weights file {} is missing.", path.string()));
    const auto damaged = [&path](std::string_view why) {
        return Error(std::format("The weights file {} is damaged: {}.", path.string(), why));
    };
    try {
        const std::uint64_t fileSize = std::filesystem::file_size(path);
        std::uint64_t headerSize = 0;
        stream.read(reinterpret_cast<char*>(&headerSize), sizeof headerSize);
        if (!stream || headerSize > fileSize - sizeof headerSize) throw Error("it has no header");
        std::string text(headerSize, '\0');
        stream.read(text.data(), std::ssize(text));

        TensorFile file;
        const auto header = nlohmann::json::parse(text);
        for (const auto& [name, entry] : header.items()) {
            if (name == "__metadata__") {
                entry.get_to(file.metadata);
            } else {
                file.tensors[name] =
                    readTensor(stream, entry, sizeof headerSize + headerSize, fileSize);
            }
        }
        return file;
    } catch (const Error& error) {
        throw damaged(error.what());
    } catch (const std::exception&) {
        throw damaged("its header is not a safetensors one");
    }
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
            const Tensor packed = tensor.contiguous();
            stream.write(static_cast<const char*>(packed.const_data_ptr()),
                         static_cast<std::streamsize>(packed.nbytes()));
        }
    });
}

void TensorFile::add(const std::string& prefix, const TensorMap& more) {
    for (const auto& [name, tensor] : more) tensors[prefix + name] = tensor;
}

TensorMap TensorFile::under(const std::string& prefix) const {
    TensorMap found;
    for (const auto& [name, tensor] : tensors) {
        if (name.starts_with(prefix)) found[name.substr(prefix.size())] = tensor;
    }
    return found;
}

}  // namespace tailscope
