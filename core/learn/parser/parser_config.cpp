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
    ParserShape usual;
    ParserShape printed;  ///< Stengel-Eskin et al. 2022, appendix B.
};

constexpr std::array parsers{
    ParserKind{{"lstm", "LSTM", "Writes Lispress token by token. It needs no download."},
               {Notation::Terse, 192, 1, 2, 4, 0, 96, 64, 64, 0.15, 0.2},
               {Notation::Lispress, 384, 2, 2, 4, 0, 300, 0, 64, 0.5, 0}},
    ParserKind{{"graph", "Graph", "A transformer on a pretrained encoder, which builds the DAG."},
               {Notation::Graph, 128, 2, 3, 4, 384, 64, 48, 64, 0.1, 0.15},
               {Notation::Graph, 512, 8, 8, 8, 2048, 300, 100, 512, 0.2, 0.33}},
};

template <typename Shape, typename Visit>
void eachField(Shape& shape, const Visit& visit) {
    visit("notation", shape.notation);
    visit("width", shape.width);
    visit("encoder_layers", shape.encoderLayers);
    visit("decoder_layers", shape.decoderLayers);
    visit("heads", shape.heads);
    visit("inner_width", shape.innerWidth);
    visit("word_width", shape.wordWidth);
    visit("spelling_width", shape.spellingWidth);
    visit("pointer_width", shape.pointerWidth);
    visit("dropout", shape.dropout);
    visit("input_dropout", shape.inputDropout);
}

}  // namespace

std::vector<Choice> parserChoices() {
    return choicesOf(parsers);
}

std::int64_t ParserShape::weightsPerWord(std::int64_t pretrainedWidth) const {
    const std::int64_t layer = isGraph() ? 4 * width + 2 * innerWidth : 6 * width;
    return width * (wordWidth + spellingWidth + pretrainedWidth + pointerWidth +
                    encoderLayers * layer + decoderLayers * 2 * width);
}

std::int64_t ParserShape::weightsPerStep() const {
    const std::int64_t layer = isGraph() ? 6 * width + 2 * innerWidth : 10 * width;
    return width * (decoderLayers * layer + width + 4 * pointerWidth);
}

ParserShape ParserShape::of(const RunSpec& spec) {
    const ParserKind& kind = rowNamed(parsers, "parser", spec.parser);
    return followsAPaper(spec) ? kind.printed : kind.usual;
}

ParserShape ParserShape::fromJson(const Json& json) {
    ParserShape shape;
    eachField(shape, [&json](const char* name, auto& field) { json.at(name).get_to(field); });
    return shape;
}

Json ParserShape::toJson() const {
    Json json;
    eachField(*this, [&json](const char* name, const auto& field) { json[name] = field; });
    return json;
}

}  // namespace tailscope
