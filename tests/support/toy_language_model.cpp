#include "tests/support/toy_language_model.h"

#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/base/files.h"

namespace tailscope::test {

std::filesystem::path writeToyGpt2(const std::filesystem::path& folder) {
    constexpr std::size_t width = 8;
    constexpr std::size_t positions = 64;
    nlohmann::json pieces{{"Ġ", 26}, {"<|endoftext|>", 27}};
    for (char letter = 'a'; letter <= 'z'; ++letter) pieces[std::string(1, letter)] = letter - 'a';
    writeFile(folder / "vocab.json", pieces.dump());
    writeFile(folder / "merges.txt", "#version: 0.2\n");
    const nlohmann::json config{{"model_type", "gpt2"}, {"n_embd", width},
                                {"n_layer", 1},         {"n_head", 1},
                                {"bos_token_id", 27},   {"n_positions", positions}};
    writeFile(folder / "config.json", config.dump());

    nlohmann::json header;
    std::vector<float> numbers;
    // All zeros but the first number.
    const auto add = [&](const std::string& name, std::vector<std::size_t> shape, float first = 0) {
        const std::size_t begin = numbers.size();
        numbers.resize(begin + shape[0] * (shape.size() > 1 ? shape[1] : 1));
        numbers[begin] = first;
        header[name] = {
            {"dtype", "F32"}, {"shape", shape}, {"data_offsets", {4 * begin, 4 * numbers.size()}}};
    };
    // The last norm leaves only its bias, which picks each piece's first number as its score.
    add("wte.weight", {pieces.size(), width}, std::log(73.0F));
    add("ln_f.bias", {width}, 1);
    add("wpe.weight", {positions, width});
    for (const char* name :
         {"ln_f.weight", "h.0.ln_1.weight", "h.0.ln_1.bias", "h.0.ln_2.weight", "h.0.ln_2.bias"}) {
        add(name, {width});
    }
    const std::map<std::string, std::vector<std::size_t>> products{
        {"h.0.attn.c_attn", {width, 3 * width}},
        {"h.0.attn.c_proj", {width, width}},
        {"h.0.mlp.c_fc", {width, 4 * width}},
        {"h.0.mlp.c_proj", {4 * width, width}}};
    for (const auto& [name, shape] : products) {
        add(name + ".weight", shape);
        add(name + ".bias", {shape[1]});
    }
    const std::string text = header.dump();
    const std::uint64_t size = text.size();
    writeFile(folder / "model.safetensors",
              std::string(reinterpret_cast<const char*>(&size), sizeof size) + text +
                  std::string(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size()));
    return folder;
}

}  // namespace tailscope::test
