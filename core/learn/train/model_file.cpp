#include "core/learn/train/model_file.h"

#include <fmt/format.h>

#include "core/base/failure.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {

namespace fs = std::filesystem;

namespace {

constexpr int modelFormat = 2;  // It added the few-shot model.

void readModel(const fs::path& path, const std::function<void(const ModelFile&)>& read) try {
    read(ModelFile(path));
} catch (const Error&) {
    throw;
} catch (const std::exception& failure) {
    if (isOutOfMemory(failure)) throw std::bad_alloc();
    throw Error(fmt::format("{} is damaged, or is not a Tailscope model.", path.string()));
}

}  // namespace

ModelFile::ModelFile(const fs::path& path)
    : path_(path), tensors_(path), about_(readJson(tensors_.metadata().at("tailscope"))) {
    if (about_.at("format") > modelFormat)
        throw Error("This model is from a newer Tailscope. Update Tailscope to use it.");
}

void ModelFile::write(const fs::path& path, ModelContents contents) {
    auto& [about, file, encoder, pretrained] = contents;
    about["format"] = modelFormat;
    about["encoder"] = encoder.name;
    if (!pretrained.empty()) {
        const std::string name = copyNameOf(pretrained);
        copyModel(pretrained, path.parent_path() / name);
        about["tune"] = encoder.tune;
        about["encoder"] = about["pretrained"] = name;
    }
    file.metadata["tailscope"] = about.dump();
    file.write(path);
}

fs::path ModelFile::pretrainedFolder() const {
    const fs::path name = about_.value("pretrained", "");
    return name.empty() ? name : fs::absolute(path_).parent_path() / name.filename();
}

EncoderSettings ModelFile::encoder() const {
    const fs::path folder = pretrainedFolder();
    if (folder.empty()) return {about_.at("encoder")};
    if (!fs::exists(folder)) {
        throw Error(
            fmt::format("The folder {}, which holds this model's encoder, is missing. Put it "
                        "back, or train the run again.",
                        folder.string()));
    }
    return {folder.string(), about_.at("tune"), "cpu"};
}

fs::path pretrainedFolderOf(const fs::path& weights) {
    fs::path folder;
    readModel(weights, [&folder](const ModelFile& file) { folder = file.pretrainedFolder(); });
    return folder;
}

void openModel(const fs::path& weights, const std::function<void(const ModelFile&)>& read) {
    const bool isFolder = fs::is_directory(weights);
    if (isFolder && !fs::exists(weights / ModelFile::nameInFolder)) {
        throw InputError(fmt::format("{} has no {}. `tailscope model save` writes such a folder.",
                                     weights.string(), ModelFile::nameInFolder));
    }
    useThreads(1);
    keepFreedMemory();
    readModel(isFolder ? weights / ModelFile::nameInFolder : weights, read);
}

}  // namespace tailscope
