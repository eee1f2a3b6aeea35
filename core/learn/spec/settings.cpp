// A spec as names and values, for the command line, study files and the workspace alike.

#include <array>
#include <charconv>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/json_values.h"
#include "core/base/wording.h"
#include "core/learn/spec/choice_table.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {
namespace {

void parse(const std::string& text, std::string& value) {
    value = text;
}

void parse(const std::string& text, Triggers& value) {
    value = parseTriggers(text);
}

void parse(const std::string& text, GrowthOrder& value) {
    if (text != "stored" && text != "shuffled")
        throw InputError(unknownChoice("order", text, {"stored", "shuffled"}));
    value = text == "stored" ? GrowthOrder::Stored : GrowthOrder::Shuffled;
}

void parse(const std::string& text, bool& value) {
    value = text == "on" || text == "true";
    if (!value && text != "off" && text != "false")
        throw InputError(fmt::format("'{}' is neither on nor off.", text));
}

template <typename Number>
    requires std::is_arithmetic_v<Number>
void parse(const std::string& text, Number& value) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
        throw InputError(fmt::format("'{}' is not a {}number in range.", text,
                                     std::is_integral_v<Number> ? "whole " : ""));
    }
}

template <typename Value>
void parse(const std::string& text, std::optional<Value>& value) {
    parse(text, value.emplace());
}

template <auto Member>
void set(RunSpec& spec, const std::string& text) {
    parse(text, spec.*Member);
}

void setEncoder(RunSpec& spec, const std::string& text) {
    checkEncoderName(text);
    spec.encoder = text;
}

void setSize(RunSpec& spec, const std::string& text) {
    spec.size.reset();
    if (text != "max") parse(text, spec.size);
}

struct Row {
    const char* name;
    const char* description;
    void (*set)(RunSpec&, const std::string&);
    std::vector<Choice> (*choices)() = nullptr;
};

constexpr std::array rows{
    Row{"preset", "standard by default", set<&RunSpec::preset>, presetChoices},
    Row{"method", "aggregate by default", set<&RunSpec::method>, methodChoices},
    Row{"encoder", "tiny, the default; a Hugging Face model's name; or its folder", setEncoder},
    Row{"tune", "What of an encoder learns: all, frozen or top:N; else all, or frozen in a parser",
        set<&RunSpec::tune>},
    Row{"parser", "lstm for data with programs alone, or graph if an encoder is named",
        set<&RunSpec::parser>, parserChoices},
    Row{"vectors", "For a parser, a GloVe or word2vec text file; else word vectors are learned",
        set<&RunSpec::vectors>},
    Row{"beam", "The hypotheses that a parser follows; else 5", set<&RunSpec::beam>},
    Row{"constraints", "on, the default, or off: whether a parser gives only programs that fit",
        set<&RunSpec::constraints>},
    Row{"precision", "fp32 by default", set<&RunSpec::precision>, precisionChoices},
    Row{"device", "auto by default", set<&RunSpec::device>, deviceChoices},
    Row{"seed", "The same seed gives the same predictions; else 1", set<&RunSpec::seed>},
    Row{"epochs", "Else the preset's", set<&RunSpec::epochs>},
    Row{"batch-size", "Else the preset's", set<&RunSpec::batchSize>},
    Row{"learning-rate", "Else the preset's", set<&RunSpec::learningRate>},
    Row{"folds", "Cross-validate on the training rows", set<&RunSpec::folds>},
    Row{"threads", "For each tensor operation; else 1 for tiny on intents, or every core up to 8",
        set<&RunSpec::threads>},
    Row{"symbol", "Train on a growth split of this intent, slot type or function",
        set<&RunSpec::symbol>},
    Row{"keep", "The symbol's rows in that split; else 30, or 100 of a function",
        set<&RunSpec::keep>},
    Row{"size", "All the rows in that split, or max", setSize},
    Row{"order", "stored or shuffled: the order in which rows join the split",
        set<&RunSpec::order>},
    Row{"triggers", "Words with commas between; else the saved or suggested ones",
        set<&RunSpec::triggers>},
    Row{"remedy", "none by default", set<&RunSpec::remedy>, remedyChoices},
    Row{"for", "The one symbol that recommended treats in the data as it is; else all rare ones",
        set<&RunSpec::focus>},
    Row{"upsample-factor", "How often upsample repeats the kept rows; else 32",
        set<&RunSpec::upsampleFactor>},
    Row{"base-size",
        "upsample-adaptive holds the kept rows' share at keep over this; else 750, or "
        "5,000 for programs",
        set<&RunSpec::baseSize>},
};

}  // namespace

std::vector<Setting> settingTable() {
    std::vector<Setting> settings;
    for (const Row& row : rows) {
        settings.push_back({row.name, row.description});
        if (row.choices == nullptr) continue;
        std::vector<std::string> names;
        for (const Choice& choice : row.choices()) names.push_back(choice.name);
        settings.back().description = fmt::format("{}; {}", listed(names, "or"), row.description);
    }
    return settings;
}

void applySetting(RunSpec& spec, const std::string& name, const std::string& value) {
    std::vector<std::string> names;
    for (const Row& row : rows) {
        names.emplace_back(row.name);
        if (row.name != name) continue;
        if (row.choices != nullptr) checkChoice(name, value, row.choices());
        try {
            row.set(spec, value);
            return;
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    }
    throw InputError(unknownChoice("setting", name, names));
}

Json toJson(const RunSpec& spec) {
    Json json{{"method", spec.method},
              {"encoder", spec.encoder.empty() ? Json() : Json(spec.encoder)},
              {"preset", spec.preset},
              {"seed", spec.seed},
              {"epochs", orNull(spec.epochs)},
              {"batch-size", orNull(spec.batchSize)},
              {"learning-rate", orNull(spec.learningRate)},
              {"folds", orNull(spec.folds)},
              {"threads", spec.threads},
              {"remedy", spec.remedy}};
    if (isPretrained(spec.encoder))
        json.update({{"tune", spec.tune}, {"precision", spec.precision}, {"device", spec.device}});
    if (!spec.parser.empty()) {
        json.update({{"parser", spec.parser},
                     {"vectors", spec.vectors.empty() ? Json() : Json(spec.vectors)},
                     {"beam", spec.beam},
                     {"constraints", spec.constraints ? "on" : "off"},
                     {"precision", spec.precision}});
    }
    if (!spec.focus.empty()) json["for"] = spec.focus;
    if (spec.remedy == "upsample") json["upsample-factor"] = spec.upsampleFactor;
    if (spec.remedy == "upsample-adaptive") json["base-size"] = spec.baseSizeOrUsual();
    if (spec.symbol.empty()) return json;
    json["symbol"] = spec.symbol;
    json["keep"] = orNull(spec.keep);
    json["size"] = spec.size ? Json(*spec.size) : Json("max");
    if (spec.order) json["order"] = spec.order == GrowthOrder::Stored ? "stored" : "shuffled";
    json["triggers"] = joined(spec.triggers, ",");
    return json;
}

RunSpec specFromJson(const Json& json) {
    RunSpec spec;
    for (const auto& [name, value] : json.items()) {
        if (!value.is_null())
            applySetting(spec, name, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return spec;
}

}  // namespace tailscope
