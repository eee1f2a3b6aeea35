#include "core/hub/model_files.h"

#include <fmt/format.h>
#include <set>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/hub/model_name.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* shardIndex = "model.safetensors.index.json";

class Choice {
public:
    explicit Choice(const std::function<bool(const std::string&)>& has) : has_(has) {}

    bool take(const std::string& name) {
        if (!has_(name)) return false;
        files.names.push_back(name);
        return true;
    }

    void lack(std::string problem) {
        if (files.problem.empty()) files.problem = std::move(problem);
    }

    bool takeTokenizer() {
        take("tokenizer_config.json");
        if (take("tokenizer.json")) return true;
        take("special_tokens_map.json");
        take("added_tokens.json");
        return take("vocab.txt") || (take("merges.txt") && take("vocab.json")) ||
               take("sentencepiece.bpe.model") || take("spiece.model");
    }

    void takeShards(const fs::path& indexFile) {
        const auto index = tryReadJson(readFile(indexFile));
        const auto map = index.find("weight_map");
        if (map == index.end() || !map->is_object() || map->empty()) {
            lack(
                fmt::format("has a damaged {}, which lists no weights. Download or save the model "
                            "again.",
                            shardIndex));
            return;
        }
        std::set<std::string> shards;
        for (const auto& shard : *map) {
            shards.insert(shard.is_string() ? shard.get<std::string>() : shard.dump());
        }
        for (const std::string& shard : shards) {
            if (!isPlainName(shard) || !shard.ends_with(".safetensors")) {
                lack(
                    fmt::format("is refused: its {} names '{}', which is not a safetensors file "
                                "of the model's own folder. Choose another model.",
                                shardIndex, shard));
            } else if (!take(shard)) {
                lack(fmt::format("lacks {}, which its {} names. Download or save the model again.",
                                 shard, shardIndex));
            }
        }
    }

    ModelFiles files;

private:
    const std::function<bool(const std::string&)>& has_;
};

}  // namespace

ModelFiles chooseModelFiles(const std::function<bool(const std::string&)>& has,
                            const std::function<fs::path(const std::string&)>& pathOf) {
    Choice choice(has);
    if (!choice.take("config.json")) {
        choice.lack("has no config.json, so it is not a model as Transformers saves one.");
    }
    if (choice.take(poolingFile)) choice.take(promptsFile);
    if (!choice.takeTokenizer()) {
        choice.lack(
            "has no tokenizer: no tokenizer.json, vocab.txt, vocab.json with merges.txt, or "
            "SentencePiece model. Save the model and its tokenizer into one folder, each with "
            "its save_pretrained.");
    }
    if (choice.take("model.safetensors")) return choice.files;
    if (choice.take(shardIndex)) {
        choice.takeShards(pathOf(shardIndex));
    } else if (has("pytorch_model.bin") || has("pytorch_model.bin.index.json")) {
        choice.lack(
            "has its weights only as pytorch_model.bin, a Python pickle; Tailscope reads "
            "safetensors. If a pull request on Hugging Face adds them, name it as "
            "OWNER/MODEL@refs/pr/NUMBER. Or load the model and its tokenizer with Transformers, "
            "call save_pretrained(FOLDER) on both, and name that folder.");
    } else {
        choice.lack("has no weights in model.safetensors. Choose a model that has that file.");
    }
    return choice.files;
}

ModelFiles chooseModelFiles(const fs::path& folder) {
    const auto pathOf = [&](const std::string& name) { return folder / name; };
    std::error_code ignored;
    return chooseModelFiles(
        [&](const std::string& name) { return fs::is_regular_file(pathOf(name), ignored); },
        pathOf);
}

}  // namespace tailscope
