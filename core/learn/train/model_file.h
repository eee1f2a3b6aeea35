#pragma once

#include <filesystem>
#include <functional>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/learn/nlu/encoders/encoder.h"

namespace tailscope {

/// A saved model of either kind: a safetensors file, with all else as JSON in its header. A
/// pretrained encoder's own files lie in a folder beside it, which models share.
class ModelFile {
public:
    static constexpr auto nameInFolder = "tailscope-model.safetensors";

    explicit ModelFile(const std::filesystem::path& path);

    /// `pretrained` is the encoder's folder, or empty.
    static void write(const std::filesystem::path& path, Json about, TensorFile file,
                      const EncoderSettings& encoder, const std::filesystem::path& pretrained);

    [[nodiscard]] const Json& about() const { return about_; }
    [[nodiscard]] const TensorReader& tensors() const { return tensors_; }
    [[nodiscard]] bool isParser() const { return about_.contains("parser"); }

    /// Empty if it needs none.
    [[nodiscard]] std::filesystem::path pretrainedFolder() const;

    /// Throws Error when that folder is missing.
    [[nodiscard]] EncoderSettings encoder() const;

private:
    std::filesystem::path path_;
    TensorReader tensors_;
    Json about_;
};

/// Opens a weights file, or a folder that `saveModelFolder` wrote, for `read` to make a model of.
/// Whatever goes wrong in either is thrown as an Error.
void openModel(const std::filesystem::path& weights,
               const std::function<void(const ModelFile&)>& read);

}  // namespace tailscope
