#pragma once

#include <filesystem>
#include <functional>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/learn/nlu/encoders/encoder.h"

namespace tailscope {

/// A saved joint model or parser: a safetensors file, with everything but the tensors as JSON in
/// its header. A pretrained encoder's files are in a folder beside it, which models share.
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

    /// Empty for a model without a pretrained encoder.
    [[nodiscard]] std::filesystem::path pretrainedFolder() const;

    /// Throws Error when that folder is missing.
    [[nodiscard]] EncoderSettings encoder() const;

private:
    std::filesystem::path path_;
    TensorReader tensors_;
    Json about_;
};

/// Opens a weights file, or a folder that `saveModelFolder` wrote, and passes it to `read`. Any
/// failure, in `read` too, is thrown as an Error.
void openModel(const std::filesystem::path& weights,
               const std::function<void(const ModelFile&)>& read);

}  // namespace tailscope
