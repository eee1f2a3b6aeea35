#include "core/workbench/runs/answer_column.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "core/analysis/metrics/matching.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/json.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/formats/fields.h"
#include "core/formats/label_map.h"
#include "core/io/bad_row.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

struct Column {
    std::string name;
    std::vector<std::string> values;  ///< One for each answer.
    std::int64_t agreeing = 0;        ///< The matched rows on which it has the gold label.
};

bool mentions(const std::string& name, std::string_view words) {
    const std::string key = keyOf(name);
    return std::ranges::any_of(splitOnSpace(words), [&](Span word) {
        return key.find(word.of(words)) != std::string::npos;
    });
}

bool isNamedConfidence(const std::string& name) {
    return mentions(name, "conf score prob");
}
bool isNamedRunnerUp(const std::string& name) {
    return mentions(name, "second third runner alternative 2nd 3rd top2 top3 ranking");
}
bool isNamedGold(const std::string& name) {
    return mentions(name, "gold true truth expect target reference correct annotat");
}
bool isNamedPrediction(const std::string& name) {
    return mentions(name, "pred");
}
bool isNamedAnswer(const std::string& name) {
    return mentions(name, "pred actual detect output answer result guess recogni matched") &&
           !isNamedConfidence(name);
}

/// Flattens a row's JSON into columns of strings, with dotted names for nested values.
void gather(const Json& value, const std::string& name, std::size_t row, std::size_t rows,
            std::map<std::string, Column>& columns) {
    constexpr std::size_t mostColumns = 100;
    if (value.is_object()) {
        for (const auto& [key, inner] : value.items())
            gather(inner, name.empty() ? key : name + '.' + key, row, rows, columns);
    } else if (value.is_primitive() && (columns.size() < mostColumns || columns.contains(name))) {
        Column& column = columns[name];
        column.name = name;
        column.values.resize(rows);
        if (!value.is_null())
            column.values[row] = value.is_string() ? value.get<std::string>() : value.dump();
    }
}

class AnswerColumnChooser {
public:
    AnswerColumnChooser(ReadResult& read, const Dataset& dataset, const Rows& rows,
                        const Matches& matches, const ReadOptions& options)
        : read_(read),
          dataset_(dataset),
          rows_(rows),
          matches_(matches),
          options_(options),
          labels_(options.labelMap),
          ofPrograms_(dataset.intents().empty()),
          field_(ofPrograms_ ? &Example::program : &Example::intent) {
        for (const std::string& intent : dataset.intents()) intents_.insert(keyOfLabel(intent));
        const std::vector<Example>& answers = read.examples;
        for (std::size_t at = 0; at < answers.size(); ++at) {
            if (!answers[at].extra.empty())
                gather(readJson(answers[at].extra), {}, at, answers.size(), others_);
        }
        // The reader drops empty cells, so this restores answer columns that are entirely empty.
        for (const std::string& name : read.sources.front().columns) {
            const auto isIt = [&name](const auto& entry) { return entry.second == name; };
            const auto isIn = [&name](const auto& entry) {
                return entry.first.starts_with(name + '.');
            };
            if (std::ranges::none_of(read.sources.front().fields, isIt) &&
                std::ranges::none_of(others_, isIn) && isNamedAnswer(name))
                others_.try_emplace(name, name, std::vector<std::string>(answers.size()));
        }
    }

    std::string run() {
        const char* fieldName = ofPrograms_ ? "program" : "intent";
        std::string answer = reported(fieldName);
        std::vector<std::string> copies;
        if (!chosenColumn(ofPrograms_ ? Field::Program : Field::Intent, options_)) {
            std::vector<Column> all = candidates();
            if (const Column* chosen = choose(all)) {
                for (const Column& each : all) {
                    if (&each != chosen && repeatsGold(each)) copies.push_back(each.name);
                }
                if (chosen->name != answer) take(*chosen, fieldName);
                answer = chosen->name;
            }
        }
        if (answer.empty()) return {};
        const std::string confidence = chooseConfidence(answer);
        if (!copies.empty()) dropGoldSlots();
        return fmt::format(
            "The answers were read from {}{}{}.", shown(answer),
            confidence.empty() ? "" : ", and their confidences from " + shown(confidence),
            copies.empty() ? "" : "; the gold labels are repeated in " + listed(copies));
    }

private:
    [[nodiscard]] std::string keyOfLabel(const std::string& label) const {
        return foldCase(labels_(cleanLabel(label)));
    }

    [[nodiscard]] std::string reported(const char* field) const {
        const auto& fields = read_.sources.front().fields;
        return fields.contains(field) ? fields.at(field) : "";
    }

    /// Whether a fair part of the column's values are intents of the data, or programs.
    [[nodiscard]] bool holdsLabels(const Column& column) const {
        std::int64_t balance = 0;
        for (const std::string& value : column.values) {
            const bool isLabel = ofPrograms_ ? trimmed(value).starts_with('(')
                                             : intents_.contains(keyOfLabel(value));
            balance += isLabel ? 2 : (meansNoAnswer(value) ? 0 : -1);
        }
        return balance > 0;
    }

    [[nodiscard]] bool repeatsGold(const Column& column) const {
        return column.agreeing == matched_;
    }

    [[nodiscard]] Column columnOf(const char* name, std::string Example::* field) const {
        return {reported(name), transformed(read_.examples, field)};
    }

    /// The columns that may hold the answers, starting with the one that the reader chose.
    std::vector<Column> candidates() {
        std::vector<Column> all;
        Column own = columnOf(ofPrograms_ ? "program" : "intent", field_);
        if (!own.name.empty() || holdsLabels(own)) all.push_back(std::move(own));
        if (Column other = columnOf("intent", &Example::intent); ofPrograms_ && holdsLabels(other))
            all.push_back(std::move(other));
        for (const auto& [name, column] : others_) {
            if (!isNamedRunnerUp(name) && !isNamedConfidence(name) && holdsLabels(column))
                all.push_back(column);
        }
        for (std::size_t at = 0; at < rows_.size(); ++at) {
            if (!matches_[at]) continue;
            ++matched_;
            const std::string gold = keyOfLabel(dataset_.examples[rows_[at]].*field_);
            for (Column& column : all)
                column.agreeing += keyOfLabel(column.values[*matches_[at]]) == gold ? 1 : 0;
        }
        return all;
    }

    [[noreturn]] void refuse(const std::string& problem) const {
        throw InputError(fmt::format("{}: {} Name the model's answers with {}.",
                                     read_.sources.front().path.string(), problem,
                                     ofPrograms_ ? "--column program=NAME" : "--intent-column"));
    }

    [[nodiscard]] const Column* choose(const std::vector<Column>& all) const {
        auto pool = transformed(all, [](const Column& column) { return &column; });
        const auto keepIfAny = [&pool](const auto& isKept) {
            if (std::ranges::any_of(pool, isKept)) std::erase_if(pool, std::not_fn(isKept));
        };
        // One column equal to the gold labels is just a copy of them. A second may be a perfect
        // model.
        const bool hasGoldTwice = std::ranges::count_if(all, [this](const Column& each) {
                                      return repeatsGold(each);
                                  }) > 1;
        keepIfAny([&](const Column* each) {
            return !repeatsGold(*each) || (hasGoldTwice && isNamedPrediction(each->name));
        });
        keepIfAny([](const Column* each) { return isNamedPrediction(each->name); });
        keepIfAny([](const Column* each) { return !isNamedGold(each->name); });
        keepIfAny([](const Column* each) { return isNamedAnswer(each->name); });
        if (pool.empty()) return nullptr;
        const Column& first = *pool.front();
        for (const Column* other : pool) {
            if (other->values != first.values && !(repeatsGold(first) && repeatsGold(*other)))
                refuse(fmt::format("both {} and {} hold labels.", shown(first.name),
                                   shown(other->name)));
        }
        if (isNamedAnswer(first.name) && !isNamedGold(first.name) &&
            (hasGoldTwice || !repeatsGold(first) || isNamedPrediction(first.name)))
            return &first;
        // The answers may be in words that the data does not use, or all be declines.
        const bool isNearlyGold = 10 * first.agreeing >= 9 * matched_;
        for (const auto& [name, column] : others_) {
            const bool couldBe = name != first.name && isNamedAnswer(name) &&
                                 !isNamedRunnerUp(name) && !isFreeText(column);
            if (isNearlyGold && couldBe)
                refuse(fmt::format("{} has the gold labels, and {} has few labels of this data.",
                                   shown(first.name), shown(name)));
        }
        if (isNearlyGold && isNamedGold(first.name))
            refuse(fmt::format("{} has the gold labels, and no other column has labels.",
                               shown(first.name)));
        return &first;
    }

    /// Detects a bot's replies or a test's pass/fail marks, which no label map could make labels.
    static bool isFreeText(const Column& column) {
        const auto isProse = [](const std::string& value) {
            const std::string word = normalise(value);
            return splitOnSpace(word).size() > 4 || word == "true" || word == "false" ||
                   word.starts_with("pass") || word.starts_with("fail");
        };
        return 2 * std::ranges::count_if(column.values, isProse) > std::ssize(column.values);
    }

    void take(const Column& column, const char* field) {
        for (std::size_t at = 0; at < column.values.size(); ++at) {
            Example& answer = read_.examples[at];
            answer.intent.clear();
            answer.*field_ = ofPrograms_ ? column.values[at] : cleanLabel(column.values[at]);
        }
        for (SourceReport& source : read_.sources) source.fields[field] = column.name;
    }

    /// Prefers a confidence column named after the answer column to any other score column.
    std::string chooseConfidence(const std::string& answer) {
        if (chosenColumn(Field::Confidence, options_)) return reported("confidence");
        const std::string stem = keyOf(answer.substr(0, answer.rfind('.')));
        std::vector<const Column*> own;
        std::vector<const Column*> any;
        for (const auto& [name, column] : others_) {
            const auto isNumber = [](const std::string& value) {
                return isBlankValue(value) || parseScore(value);
            };
            if (!isNamedConfidence(name) || isNamedRunnerUp(name) ||
                !std::ranges::all_of(column.values, isNumber))
                continue;
            (keyOf(name).starts_with(stem) ? own : any).push_back(&column);
        }
        if (own.empty() && reported("confidence").empty()) own = any;
        if (own.size() != 1) return reported("confidence");
        std::ranges::transform(own[0]->values, read_.confidences.begin(), parseScore);
        for (SourceReport& source : read_.sources) source.fields["confidence"] = own[0]->name;
        return own[0]->name;
    }

    /// A file that repeats the gold intents repeats the gold slots too, unless it calls them
    /// predicted.
    void dropGoldSlots() {
        if (!read_.saysSlots || isNamedPrediction(reported("slots")) ||
            chosenColumn(Field::Slots, options_))
            return;
        for (std::size_t at = 0; at < rows_.size(); ++at) {
            const Example& gold = dataset_.examples[rows_[at]];
            if (matches_[at] &&
                !sameSpans(gold.slots, moveSlots(read_.examples[*matches_[at]], gold.text)))
                return;
        }
        read_.saysSlots = false;
    }

    ReadResult& read_;
    const Dataset& dataset_;
    const Rows& rows_;
    const Matches& matches_;
    const ReadOptions& options_;
    LabelMap labels_;
    bool ofPrograms_;
    std::string Example::* field_;
    std::unordered_set<std::string> intents_;
    std::map<std::string, Column> others_;  ///< The columns that the reader kept as extra.
    std::int64_t matched_ = 0;
};

}  // namespace

std::string chooseAnswers(ReadResult& read, const Dataset& dataset, const Rows& rows,
                          const Matches& matches, const ReadOptions& options) {
    return AnswerColumnChooser(read, dataset, rows, matches, options).run();
}

bool meansNoAnswer(const std::string& label) {
    const std::string key = keyOf(label);
    return isBlankValue(label) || key.ends_with("fallback") || key.ends_with("fallbackintent") ||
           key == "irrelevant" || key == "nomatch";
}

}  // namespace tailscope
