#include "core/learn/parser/parser_config.h"

#include <array>

#include <nlohmann/json.hpp>

#include "core/learn/spec/choice_table.h"
#include "core/learn/spec/recipe.h"

namespace tailscope {
namespace {

using parsing::Notation;

struct ParserKind {
    ChoiceText choice;
    ParserConfig usual;
    ParserConfig paper;  ///< Stengel-Eskin et al. 2022, appendix B.
};

constexpr std::array parsers{
    ParserKind{{"lstm", "LSTM", "Writes Lispress token by token. It needs no download."},
               {Notation::Terse, 192, 1, 2, 4, 0, 96, 64, 64, 0.15, 0.2},
               {Notation::Lispress, 384, 2, 2, 4, 0, 300, 0, 64, 0.5, 0}},
    ParserKind{{"graph", "Graph", "A transformer on a pretrained encoder, which builds the DAG."},
               {Notation::Graph, 128, 2, 3, 4, 384, 64, 48, 64, 0.1, 0.15},
               {Notation::Graph, 512, 8, 8, 8, 2048, 300, 100, 512, 0.2, 0.33}},
};

template <typename Config, typename Visit>
void eachField(Config& config, const Visit& visit) {
    visit("notation", config.notation);
    visit("width", config.width);
    visit("encoder_layers", config.encoderLayers);
    visit("decoder_layers", config.decoderLayers);
    visit("heads", config.heads);
    visit("inner_width", config.innerWidth);
    visit("word_width", config.wordWidth);
    visit("spelling_width", config.spellingWidth);
    visit("pointer_width", config.pointerWidth);
    visit("dropout", config.dropout);
    visit("input_dropout", config.inputDropout);
}

}  // namespace

std::vector<Choice> parserChoices() {
    return choicesOf(parsers);
}

std::int64_t ParserConfig::weightsPerWord(std::int64_t pretrainedWidth) const {
    const std::int64_t layer = isGraph() ? 4 * width + 2 * innerWidth : 6 * width;
    return width * (wordWidth + spellingWidth + pretrainedWidth + pointerWidth +
                    encoderLayers * layer + decoderLayers * 2 * width);
}

std::int64_t ParserConfig::weightsPerStep() const {
    const std::int64_t layer = isGraph() ? 6 * width + 2 * innerWidth : 10 * width;
    return width * (decoderLayers * layer + width + 4 * pointerWidth);
}

ParserConfig ParserConfig::of(const RunSpec& spec) {
    const ParserKind& kind = rowNamed(parsers, "parser", spec.parser);
    return usesPaperPreset(spec) ? kind.paper : kind.usual;
}

ParserConfig ParserConfig::fromJson(const Json& json) {
    ParserConfig config;
    eachField(config, [&json](const char* name, auto& field) { json.at(name).get_to(field); });
    return config;
}

Json ParserConfig::toJson() const {
    Json json;
    eachField(*this, [&json](const char* name, const auto& field) { json[name] = field; });
    return json;
}

}  // namespace tailscope
