#include "core/formats/fields.h"

#include <algorithm>
#include <array>
#include <format>

#include "core/base/wording.h"
#include "core/formats/bad_row.h"
#include "core/formats/limits.h"
#include "core/formats/numbers.h"

namespace tailscope {
namespace {

struct Names {
    Field field;
    std::string_view keys;  ///< As `keyOf` gives them, the most usual first.
    bool onlyInPredictions = false;
};

constexpr std::array knownNames{
    Names{Field::Id, "id"},
    Names{Field::Text,
          "text utterance sentence query utterances sentences queries phrase trainingphrase "
          "question message example input"},
    Names{Field::Intent,
          "predictedintent intentpredicted intentprediction predintent intentpred predictedlabel "
          "predlabel prediction predicted pred ypred",
          true},
    Names{Field::Intent,
          "intent goldenintent goldintent trueintent expectedintent intentname intentlabel "
          "labeltext labelname label category class intents"},
    Names{Field::Slots, "predictedslots", true},
    Names{Field::Slots, "slots"},
    Names{Field::Split, "split partition"},
    Names{Field::Count, "count frequency occurrences"},
    Names{Field::Segment, "segment"},
    Names{Field::Context, "context"},
    Names{Field::Program, "predictedprogram predictedlispress", true},
    Names{Field::Program, "program lispress"},
    Names{Field::Extra, "extra"},
    Names{Field::Confidence,
          "confidence predictedconfidence predictionconfidence intentconfidence confidencescore "
          "probability prob conf score",
          true},
};

}  // namespace

std::string keyOf(std::string_view name) {
    std::string key = normalise(name);
    std::erase_if(key, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
    return key;
}

std::optional<std::size_t> columnCalled(const std::vector<std::string>& names,
                                        std::string_view keys) {
    for (const Span& key : splitOnSpace(keys)) {
        const auto found = std::ranges::find(names, key.of(keys), keyOf);
        if (found != names.end()) return found - names.begin();
    }
    return std::nullopt;
}

std::vector<Field> fieldsOf(const std::vector<std::string>& names, const ReadOptions& options) {
    std::vector<std::string> keys(names.size());
    std::ranges::transform(names, keys.begin(), keyOf);
    std::vector<Field> fields(names.size(), Field::Other);
    const auto claim = [&](Field field, std::string_view key) {
        const auto column = std::ranges::find(keys, key) - keys.begin();
        if (column == std::ssize(keys) || fields[column] != Field::Other) return;
        if (std::ranges::find(fields, field) == fields.end()) fields[column] = field;
    };
    if (!options.textColumn.empty()) claim(Field::Text, keyOf(options.textColumn));
    if (!options.intentColumn.empty()) claim(Field::Intent, keyOf(options.intentColumn));
    for (const Names& known : knownNames) {
        if (known.onlyInPredictions && !options.predictions) continue;
        if (known.field == Field::Text && !options.textColumn.empty()) continue;
        if (known.field == Field::Intent && !options.intentColumn.empty()) continue;
        for (const Span& key : splitOnSpace(known.keys)) claim(known.field, key.of(known.keys));
    }
    return fields;
}

bool identifiesRows(const std::vector<Field>& fields, const ReadOptions& options) {
    const bool byId = options.predictions && options.textColumn.empty();
    return std::ranges::any_of(fields, [byId](Field field) {
        return field == Field::Text || (byId && field == Field::Id);
    });
}

std::string unreadSlotsNote(const std::vector<std::string>& names,
                            const std::vector<Field>& fields) {
    if (std::ranges::count(fields, Field::Slots) > 0) return {};
    for (const std::string& name : names) {
        const std::string key = keyOf(name);
        if (key != "entities" && key != "spans" && !key.ends_with("tags")) continue;
        return std::format("{} is kept as extra. Slots are read only under the name 'slots'.",
                           shown(name));
    }
    return {};
}

void checkLength(std::string_view text) {
    if (text.size() > limits::textCharacters && codePointCount(text) > limits::textCharacters) {
        throw BadRow(std::format(
            "the text is longer than {} characters, which is the limit. Shorten it, or remove the "
            "row.",
            withCommas(limits::textCharacters)));
    }
}

void setField(Row& row, Field field, std::string value) {
    if (value.empty()) return;
    Example& example = row.example;
    switch (field) {
        case Field::Id: example.id = std::move(value); break;
        case Field::Text: example.text = std::move(value); break;
        case Field::Intent: example.intent = std::move(value); break;
        case Field::Program: example.program = std::move(value); break;
        case Field::Count: example.count = parseCount(value); break;
        case Field::Confidence: row.confidence = parseConfidence(value); break;
        case Field::Split:
            row.split = parseSplit(value);
            if (row.split) break;
            throw BadRow(std::format("{} is not a split. Write train, dev or test.", shown(value)));
        case Field::Segment:
            if (const auto segment = parseSegment(value)) {
                example.segment = *segment;
                break;
            }
            throw BadRow(std::format("{} is not a segment. Write head, body, tail or original.",
                                     shown(value)));
        default: throw std::logic_error("This field is not one word, number or text.");
    }
}

}  // namespace tailscope
