#include "tests/support/toy_model.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <vector>

#include "core/base/files.h"
#include "core/base/random.h"

namespace tailscope::test {
namespace {

constexpr int width = 24;
constexpr int innerWidth = 40;
constexpr int layers = 3;

class Weights {
public:
    void add(const std::string& name, int rows, int columns, double mean, double spread) {
        const std::size_t begin = 4 * numbers_.size();
        for (int at = 0; at < std::max(rows, 1) * columns; ++at)
            numbers_.push_back(static_cast<float>(mean + spread * random_.normal()));
        header_ += fmt::format(
            R"(,"bert.{}":{{"dtype":"F32","shape":[{}{}],"data_offsets":[{},{}]}})", name,
            rows > 0 ? fmt::format("{},", rows) : "", columns, begin, 4 * numbers_.size());
    }

    void addLinear(const std::string& name, int inputs, int outputs) {
        add(name + ".weight", outputs, inputs, 0, 0.15);
        add(name + ".bias", 0, outputs, 0, 0.05);
    }

    void addNorm(const std::string& name) {
        add(name + ".LayerNorm.gamma", 0, width, 1, 0.1);
        add(name + ".LayerNorm.beta", 0, width, 0, 0.1);
    }

    [[nodiscard]] std::string bytes() const {
        const std::string header = "{" + header_.substr(1) + "}";
        const std::uint64_t size = header.size();
        return std::string(reinterpret_cast<const char*>(&size), sizeof size) + header +
               std::string(reinterpret_cast<const char*>(numbers_.data()), 4 * numbers_.size());
    }

private:
    Random random_{1};
    std::string header_;
    std::vector<float> numbers_;
};

}  // namespace

std::filesystem::path writeToyBert(const std::filesystem::path& folder) {
    setenv("TAILSCOPE_CACHE", (folder.parent_path() / "cache").c_str(), 1);
    setenv("HF_HUB_CACHE", (folder.parent_path() / "hub").c_str(), 1);
    setenv("HF_HUB_OFFLINE", "1", 1);

    std::string pieces = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n";
    for (const char* word :
         {"book", "flight", "to", "soon", "tell", "me", "the", "weather", "in", "play", "songs",
          "by", "loudly", "please", "can", "you", "like", "now"})
        pieces += fmt::format("{}\n", word);
    for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789"))
        pieces += fmt::format("{0}\n##{0}\n", letter);
    writeFile(folder / "vocab.txt", pieces);
    writeFile(folder / "config.json",
              fmt::format(R"({{"model_type": "bert", "hidden_size": {}, "num_hidden_layers": {},
                  "num_attention_heads": 2, "intermediate_size": {}, "hidden_act": "gelu",
                  "max_position_embeddings": 48}})",
                          width, layers, innerWidth));

    Weights weights;
    weights.add("embeddings.word_embeddings.weight",
                static_cast<int>(std::ranges::count(pieces, '\n')), width, 0, 0.1);
    weights.add("embeddings.position_embeddings.weight", 48, width, 0, 0.02);
    weights.add("embeddings.token_type_embeddings.weight", 2, width, 0, 0.02);
    weights.addNorm("embeddings");
    for (int layer = 0; layer < layers; ++layer) {
        const std::string name = fmt::format("encoder.layer.{}.", layer);
        for (const char* part : {"self.query", "self.key", "self.value", "output.dense"})
            weights.addLinear(name + "attention." + part, width, width);
        weights.addNorm(name + "attention.output");
        weights.addLinear(name + "intermediate.dense", width, innerWidth);
        weights.addLinear(name + "output.dense", innerWidth, width);
        weights.addNorm(name + "output");
    }
    writeFile(folder / "model.safetensors", weights.bytes());
    return folder;
}

}  // namespace tailscope::test
