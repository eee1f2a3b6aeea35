#include "core/formats/fields.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

struct FieldNames {
    Field field;
    std::string_view keys;  ///< As `keyOf` gives them, the most usual first.
    bool onlyInPredictions = false;
};

constexpr std::array knownNames{
    FieldNames{Field::Id, "id"},
    FieldNames{Field::Text,
               "text utterance sentence query utterances sentences queries phrase trainingphrase "
               "question message example input utt"},
    FieldNames{
        Field::Intent,
        "predictedintent intentpredicted intentprediction predintent intentpred predictedlabel "
        "predlabel prediction predicted pred ypred",
        true},
    FieldNames{Field::Intent,
               "intent goldenintent goldintent trueintent expectedintent intentname intentlabel "
               "labeltext labelname label category class intents"},
    FieldNames{Field::Slots,
               "predictedslots predslots slotspredicted slotspred slotprediction slotpredictions "
               "predictedentities predentities predictedtags predtags",
               true},
    FieldNames{Field::Slots, "slots slotlabels"},
    FieldNames{Field::Split, "split partition"},
    FieldNames{Field::IsTraining, "training istraining istrain"},
    FieldNames{Field::Declined, "declined", true},
    FieldNames{Field::Count, "count frequency occurrences"},
    FieldNames{Field::Segment, "segment"},
    FieldNames{Field::Context, "context"},
    FieldNames{Field::Program, "predictedprogram predictedlispress", true},
    FieldNames{Field::Program, "program lispress"},
    FieldNames{Field::Extra, "extra"},
    FieldNames{
        Field::Confidence,
        "confidence predictedconfidence predictionconfidence intentconfidence confidencescore "
        "probability prob conf score",
        true},
};

/// The names of the fields in `ReadOptions::columns` and `SourceReport::fields`.
constexpr std::array<std::pair<Field, const char*>, 9> choosable{
    {{Field::Text, "text"},
     {Field::Intent, "intent"},
     {Field::Id, "id"},
     {Field::Slots, "slots"},
     {Field::Split, "split"},
     {Field::Count, "count"},
     {Field::Segment, "segment"},
     {Field::Program, "program"},
     {Field::Confidence, "confidence"}}};

}  // namespace

void checkFieldNames(const ReadOptions& options) {
    std::vector<std::string> names;
    names.reserve(choosable.size());
    for (const auto& [field, name] : choosable) names.emplace_back(name);
    for (const auto& [name, column] : options.columns) {
        if (std::ranges::count(names, name) == 0) {
            throw InputError(unknownChoice("field", name, names));
        }
    }
}

std::optional<std::string> chosenColumn(Field field, const ReadOptions& options) {
    if (field == Field::Text && !options.textColumn.empty()) return options.textColumn;
    if (field == Field::Intent && !options.intentColumn.empty()) return options.intentColumn;
    for (const auto& [each, name] : choosable) {
        if (each == field && options.columns.contains(name)) return options.columns.at(name);
    }
    return std::nullopt;
}

void reportColumns(SourceReport& report, const std::vector<std::string>& names,
                   const std::vector<Field>& fields) {
    // Each JSON row may have different keys, and a list of thousands would not help the user.
    constexpr std::size_t mostListed = 500;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (report.columns.size() < mostListed &&
            std::ranges::count(report.columns, names[column]) == 0) {
            report.columns.push_back(names[column]);
        }
        for (const auto& [field, name] : choosable) {
            if (field == fields[column]) report.fields.emplace(name, names[column]);
        }
    }
}

void checkChosenColumns(const SourceReport& report, const ReadOptions& options,
                        std::string_view noun) {
    for (const auto& [field, name] : choosable) {
        const std::string column = chosenColumn(field, options).value_or("");
        if (column.empty() || report.columns.empty() || report.fields.contains(name)) continue;
        if (field == Field::Confidence && !options.predictions) continue;
        for (const auto& [other, taken] : report.fields) {
            if (keyOf(taken) != keyOf(column)) continue;
            throw BadRow(fmt::format("{} is named as both the {} and the {}. Choose one.",
                                     shown(column), other, name));
        }
        throw BadRow(unknownChoice(noun, column, report.columns));
    }
}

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
    for (const auto& [field, name] : choosable) {
        const std::string column = chosenColumn(field, options).value_or("");
        if (column.empty() || (field == Field::Confidence && !options.predictions)) continue;
        for (std::size_t at = 0; at < names.size(); ++at) {
            if (names[at].empty()) keys[at] = "column" + std::to_string(at + 1);
        }
        // If both "Label" and "label" exist, the exact match wins.
        const auto exact = std::ranges::find(names, column) - names.begin();
        if (exact < std::ssize(names) && fields[exact] == Field::Other) fields[exact] = field;
        claim(field, keyOf(column));
    }
    for (const FieldNames& known : knownNames) {
        if (known.onlyInPredictions && !options.predictions) continue;
        if (chosenColumn(known.field, options)) continue;
        const bool hasSplit =
            chosenColumn(Field::Split, options) || std::ranges::count(fields, Field::Split) > 0;
        if (known.field == Field::IsTraining && hasSplit) continue;
        for (const Span& key : splitOnSpace(known.keys)) claim(known.field, key.of(known.keys));
    }
    return fields;
}

bool identifiesRows(const std::vector<Field>& fields, const ReadOptions& options) {
    const bool byId =
        options.predictions && chosenColumn(Field::Text, options).value_or("").empty();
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
        return fmt::format(
            "{} is kept as extra. If it holds the slots, name it with --column slots=NAME.",
            shown(name));
    }
    return {};
}

void checkLength(std::string_view text) {
    if (text.size() > limits::textCharacters && codePointCount(text) > limits::textCharacters) {
        throw BadRow(fmt::format(
            "the text is longer than {} characters, which is the limit. Shorten it, or remove the "
            "row.",
            withCommas(limits::textCharacters)));
    }
}

void checkRowSize(std::size_t bytes) {
    if (bytes <= limits::rowBytes) return;
    throw BadRow(
        fmt::format("the row is larger than {} MB, which is the limit. Shorten it, or remove it.",
                    limits::rowBytes / 1'000'000));
}

void refuseNonObject() {
    throw BadRow(R"(this is not an object. Write a row as {"text": "hello"}.)");
}

void refuseNonScalar(std::string_view key, std::string_view json) {
    throw BadRow(
        fmt::format("{} is {}. Write one string or number there.", shown(key), shown(json)));
}

void refuseRowWidth(std::size_t cells, std::size_t columns, std::string_view fix) {
    throw BadRow(fmt::format("the row has {} and the table has {}. {}",
                             counted(static_cast<std::int64_t>(cells), "cell"),
                             counted(static_cast<std::int64_t>(columns), "column"), fix));
}

bool isBlankValue(std::string_view text) {
    const std::string word = normalise(text);
    return word.empty() || word == "none" || word == "null" || word == "nan" || word == "n/a" ||
           word == "na" || word == "-";
}

std::optional<bool> parseFlag(std::string_view text) {
    const std::string word = normalise(text);
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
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
        case Field::Confidence:
            row.confidence = parseScore(value);
            if (row.confidence || isBlankValue(value)) break;
            throw BadRow(fmt::format(
                "the confidence is {}. Write a number such as 0.93 or 93%, or leave it empty.",
                shown(value)));
        case Field::Declined:
        case Field::IsTraining:
            if (const auto flag = parseFlag(value); !flag) {
                throw BadRow(fmt::format("{} is neither true nor false.", shown(value)));
            } else if (field == Field::Declined) {
                row.declined = *flag;
            } else {
                row.split = *flag ? Split::Train : Split::Test;
            }
            break;
        case Field::Split:
            row.split = parseSplit(value);
            if (row.split) break;
            throw BadRow(fmt::format("{} is not a split. Write train, dev or test.", shown(value)));
        case Field::Segment:
            if (const auto segment = parseSegment(value)) {
                example.segment = *segment;
                break;
            }
            throw BadRow(fmt::format("{} is not a segment. Write head, body, tail or original.",
                                     shown(value)));
        default: throw std::logic_error("This field is not one word, number or text.");
    }
}

}  // namespace tailscope
