#include "core/learn/spec/settings.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

#include "core/base/ranges.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/spec/setting_values.h"

namespace tailscope {
namespace {

using setting_values::member;

bool onEncoder(const RunSpec& spec) {
    return isPretrained(spec.encoder);
}

bool onParser(const RunSpec& spec) {
    return spec.task() == TaskKind::Programs;
}

bool onGrowthSplit(const RunSpec& spec) {
    return !spec.symbol.empty();
}

std::vector<Choice> orderChoices() {
    return {{"stored"}, {"shuffled"}};
}

SettingValue encoderName() {
    SettingValue value = member(&RunSpec::encoder);
    value.parse = [](const std::string& text) {
        checkEncoderName(text);
        return Json(text);
    };
    return value;
}

SettingValue file(std::string RunSpec::* path) {
    SettingValue value = member(path);
    value.type = SettingType::File;
    return value;
}

SettingValue sizeOrMax() {
    return {SettingType::Text,
            [](const RunSpec& spec) { return spec.size ? Json(*spec.size) : Json("max"); },
            [](RunSpec& spec, const Json& json) {
                spec.size = json == "max" ? std::nullopt : std::optional(json.get<std::int64_t>());
            },
            [](const std::string& text) {
                return text == "max" ? Json(text) : member(&RunSpec::size).parse(text);
            }};
}

std::vector<Setting> plainSettings() {
    const std::string byPreset = "set by the preset";
    // clang-format off
    return {
        {.name = "preset", .value = member(&RunSpec::preset), .help = "How long to train",
         .choices = presetChoices, .inTitle = "{}"},
        {.name = "method", .value = member(&RunSpec::method),
         .help = "How training uses head, body and tail", .choices = methodChoices, .label = "Method"},
        {.name = "domains", .value = member(&RunSpec::domains),
         .help = "A column of the file, whose values take the place of head, body and tail",
         .whenUnset = "head, body and tail", .label = "Domains column", .inTitle = "by {}"},
        {.name = "hold-out", .value = member(&RunSpec::holdOut),
         .help = "Train without this domain, and test on all its rows", .whenUnset = "none",
         .label = "Held-out domain", .inTitle = "{} held out"},
        {.name = "encoder", .value = encoderName(), .help = "tiny, a Hugging Face model's name or folder, or vectors for each row's own",
         .whenUnset = "tiny, or MiniLM for the graph parser"},
        {.name = "tune", .value = member(&RunSpec::tune),
         .help = "How the encoder is used: few-shot, contrastive, all, frozen or top:N",
         .whenUnset = "chosen from the data, or frozen in a parser",
         .applies = [](const RunSpec& spec) { return onEncoder(spec) || !onParser(spec); }},
        {.name = "precision", .value = member(&RunSpec::precision), .help = "The precision of matrix products",
         .choices = precisionChoices,
         .applies = [](const RunSpec& spec) { return onEncoder(spec) || onParser(spec); }},
        {.name = "device", .value = member(&RunSpec::device), .help = "Where the encoder runs",
         .choices = deviceChoices, .applies = onEncoder},
        {.name = "seed", .value = member(&RunSpec::seed),
         .help = "The same settings and seed give the same predictions",
         .max = std::numeric_limits<double>::infinity(), .label = "First seed"},
        {.name = "epochs", .value = member(&RunSpec::epochs), .help = "Passes over the training rows",
         .whenUnset = byPreset, .min = 1, .max = 10'000, .label = "Epochs", .inTitle = "{} epochs"},
        {.name = "batch-size", .value = member(&RunSpec::batchSize), .help = "Rows in each step",
         .whenUnset = byPreset, .min = 1, .max = 8192, .label = "Batch size", .inTitle = "batch {}"},
        {.name = "learning-rate", .value = member(&RunSpec::learningRate),
         .help = "The peak learning rate", .whenUnset = byPreset, .min = 1e-9, .max = 1,
         .label = "Learning rate", .inTitle = "rate {}"},
        {.name = "folds", .value = member(&RunSpec::folds),
         .help = "Cross-validate on the training rows, in this many folds",
         .whenUnset = "5 for data with no test set, otherwise none", .min = 2, .max = 50,
         .label = "Folds", .inTitle = "{} folds"},
        {.name = "threads", .value = member(&RunSpec::threads), .help = "CPU cores for one run",
         .whenUnset = "1 for tiny's network on intents, otherwise all cores up to 8", .max = 256,
         .label = "Threads"},

        {.name = "model", .value = file(&RunSpec::model),
         .help = "A model file, to train your own model through its commands",
         .applies = [](const RunSpec& spec) { return !spec.model.empty(); }},
        {.name = "parser", .value = member(&RunSpec::parser), .help = "The model for programs",
         .whenUnset = "for data with only programs, lstm, or graph if an encoder is named",
         .choices = parserChoices, .applies = onParser},
        {.name = "vectors", .value = file(&RunSpec::vectors),
         .help = "A parser's word vectors, as a GloVe or word2vec text file",
         .whenUnset = "learned", .applies = onParser, .label = "Word vectors"},
        {.name = "beam", .value = member(&RunSpec::beam), .help = "A parser's beam width", .min = 1,
         .max = 100, .applies = onParser, .label = "Beam"},
        {.name = "constraints", .value = member(&RunSpec::constraints),
         .help = "on or off: whether a parser gives only well-formed programs, with bound "
                 "variables and arguments that fit their functions",
         .applies = onParser, .label = "Only programs that fit"},

        {.name = "symbol", .value = member(&RunSpec::symbol),
         .help = "Train on a growth split of this intent, slot type or function",
         .applies = onGrowthSplit},
        {.name = "keep", .value = member(&RunSpec::keep), .help = "The symbol's rows in that split",
         .whenUnset = "30, or 100 for a function", .min = 1, .max = 1e9, .applies = onGrowthSplit},
        {.name = "size", .value = sizeOrMax(), .help = "The number of rows in that split",
         .applies = onGrowthSplit},
        {.name = "order", .value = member(&RunSpec::order),
         .help = "The order in which rows join that split",
         .whenUnset = "stored for data that is already shuffled", .choices = orderChoices,
         .applies = onGrowthSplit},
        {.name = "triggers", .value = member(&RunSpec::triggers),
         .help = "The symbol's trigger words, separated by commas",
         .whenUnset = "the saved or suggested ones", .applies = onGrowthSplit},

        {.name = "remedy", .value = member(&RunSpec::remedy), .help = "What to do about dilution",
         .choices = remedyChoices},
        {.name = "for", .value = member(&RunSpec::focus),
         .help = "The symbol that the recommended remedy helps, without a growth split",
         .whenUnset = "all the rare ones",
         .applies = [](const RunSpec& spec) { return !spec.focus.empty(); }},
        {.name = "upsample-factor", .value = member(&RunSpec::upsampleFactor),
         .help = "How often upsample repeats the symbol's rows", .min = 1, .max = 10'000,
         .applies = [](const RunSpec& spec) { return spec.remedy == "upsample"; },
         .inTitle = "factor {}"},
        {.name = "base-size", .value = member(&RunSpec::baseSize),
         .help = "upsample-adaptive keeps the share that the symbol has among this many rows",
         .whenUnset = "750, or 5,000 for programs", .min = 2, .max = 1e9,
         .applies = [](const RunSpec& spec) { return spec.remedy == "upsample-adaptive"; }},
    };
    // clang-format on
}

/// Whether it also applies to a team's own model, which is given only rows and a seed.
bool isAboutRows(const Setting& setting) {
    constexpr std::array<std::string_view, 14> names{
        "domains", "hold-out", "model",    "seed",   "folds", "symbol",          "keep",
        "size",    "order",    "triggers", "remedy", "for",   "upsample-factor", "base-size"};
    return std::ranges::count(names, setting.name) > 0;
}

void checkOwnModel(const RunSpec& spec) {
    for (const Setting& setting : settingTable()) {
        if (isAboutRows(setting) || setting.isHyperparameter || setting.name == "threads" ||
            setting.textIn(spec) == setting.textIn({}))
            continue;
        throw InputError(fmt::format(
            "{} is for Tailscope's models. Set it in the model file's own command.", setting.name));
    }
    if (remedyNamed(spec.remedy).weighting != nullptr)
        throw InputError(fmt::format(
            "The remedy {} changes the loss, and a model of your own is given only rows.",
            spec.remedy));
}

Setting settingFor(const Hyperparameter& each) {
    const std::string& name = each.name;
    std::string label = name;
    std::ranges::replace(label, '-', ' ');
    label[0] = static_cast<char>(std::toupper(label[0]));
    SettingValue value = each.isWhole ? member(&RunSpec::epochs) : member(&RunSpec::learningRate);
    value.get = [&each](const RunSpec& spec) {
        const auto found = spec.hyperparameters.find(each.name);
        if (found == spec.hyperparameters.end()) return Json();
        return each.isWhole ? Json(std::llround(found->second)) : Json(found->second);
    };
    value.set = [name](RunSpec& spec, const Json& json) {
        json.get_to(spec.hyperparameters[name]);
    };
    std::string defaults = fmt::format("{}", each.value);
    if (each.pretrainedValue)
        defaults += fmt::format(", or {} with a pretrained encoder", *each.pretrainedValue);
    if (each.paperValue)
        defaults += fmt::format(", or {} under a paper's preset", *each.paperValue);
    return {.name = name,
            .value = std::move(value),
            .help = each.owners.empty() ? each.help
                                        : fmt::format("{}, in {}", each.help, listed(each.owners)),
            .whenUnset = defaults,
            .min = each.min,
            .max = each.max,
            .applies = [&each](const RunSpec& spec) { return each.appliesTo(spec); },
            .label = label,
            .inTitle = name + " {}",
            .isHyperparameter = true};
}

std::vector<std::string> choiceNames(const Setting& setting) {
    return transformed(setting.choices(), &Choice::name);
}

void checkValue(const Setting& setting, const Json& value) {
    if (value.is_string() && setting.choices != nullptr) {
        const std::vector<std::string> names = choiceNames(setting);
        const auto name = value.get<std::string>();
        if (std::ranges::count(names, name) == 0)
            throw InputError(unknownChoice(setting.name, name, names));
    }
    if (!value.is_number() || setting.max == 0) return;
    const auto number = value.get<double>();
    if (number >= setting.min && number <= setting.max) return;
    throw InputError(fmt::format("{} must be from {} to {}, not {}.", setting.name, setting.min,
                                 setting.max, number));
}

const Setting& findSetting(const std::string& name, bool onlyHyperparameters) {
    std::vector<std::string> names;
    for (const Setting& setting : settingTable()) {
        if (onlyHyperparameters && !setting.isHyperparameter) continue;
        if (setting.name == name) return setting;
        names.push_back(setting.name);
    }
    throw InputError(
        unknownChoice(onlyHyperparameters ? "hyperparameter" : "setting", name, names));
}

}  // namespace

const std::vector<Setting>& settingTable() {
    static const std::vector<Setting> table = [] {
        std::vector<Setting> all = plainSettings();
        for (Setting& setting : all) {
            if (isAboutRows(setting)) continue;
            setting.applies = [applies = setting.applies](const RunSpec& spec) {
                return spec.model.empty() && applies(spec);
            };
        }
        for (const Hyperparameter& each : hyperparameterTable()) all.push_back(settingFor(each));
        return all;
    }();
    return table;
}

std::string Setting::textIn(const RunSpec& spec) const {
    const Json json = value.get(spec);
    if (json.is_number_float()) return fmt::format("{}", json.get<double>());
    if (json.is_string()) return json.get<std::string>();
    return json.is_null() ? "" : json.dump();
}

std::string Setting::describe() const {
    std::string text = help;
    if (choices != nullptr) text += ": " + listed(choiceNames(*this), "or");
    const std::string usual = whenUnset.empty() ? textIn({}) : whenUnset;
    return usual.empty() ? text : fmt::format("{}. Default: {}", text, usual);
}

const Setting& settingNamed(const std::string& name) {
    return findSetting(name, false);
}

void applySetting(RunSpec& spec, const std::string& name, const std::string& value) {
    const Setting& setting = settingNamed(name);
    if (setting.choices != nullptr) checkValue(setting, value);
    Json parsed;
    try {
        parsed = setting.value.parse(value);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
    checkValue(setting, parsed);
    setting.value.set(spec, parsed);
}

void applyHyperparameter(RunSpec& spec, const std::string& name, const std::string& value) {
    applySetting(spec, findSetting(name, true).name, value);
}

void validate(const RunSpec& spec) {
    for (const Setting& setting : settingTable()) checkValue(setting, setting.value.get(spec));
    for (const auto& [name, value] : spec.hyperparameters) {
        if (const Setting& setting = findSetting(name, true); !setting.applies(spec)) {
            throw InputError(fmt::format("{} plays no part in this run. {}.", name, setting.help));
        }
    }
    if (!spec.encoder.empty()) checkEncoderName(spec.encoder);
    checkTune(spec.tune);
    if (!spec.model.empty()) checkOwnModel(spec);
    if (!spec.holdOut.empty() && spec.domains.empty())
        throw InputError("--hold-out names a value of a column. Name the column with --domains.");
    if (!spec.holdOut.empty() && spec.folds)
        throw InputError("--hold-out and --folds each choose the test rows. Give one.");
    if (firstInvalidUtf8(spec.domains + ' ' + spec.holdOut))
        throw InputError("Write the column and the domain in UTF-8.");
    if (!spec.focus.empty() && !spec.symbol.empty())
        throw InputError(
            "--for is for the data as it is, and --symbol for a growth split. Give one.");
    if (!spec.focus.empty() && spec.remedy != recommendedRemedy)
        throw InputError("--for names the symbol that --remedy recommended treats. Add that.");
    if (!spec.symbol.empty()) return;
    if (remedyNamed(spec.remedy).needsSymbol) {
        throw InputError(fmt::format(
            "The remedy {} works on one intent, slot type or function. Name it with --symbol.",
            spec.remedy));
    }
    if (spec.keep || spec.size || spec.order || !spec.triggers.empty()) {
        throw InputError(
            "keep, size, order and triggers describe a growth split. Name its intent, slot type or "
            "function with --symbol.");
    }
}

Json toJson(const RunSpec& spec) {
    Json json = Json::object();
    for (const Setting& setting : settingTable()) {
        if (setting.applies(spec)) json[setting.name] = setting.value.get(spec);
    }
    return json;
}

RunSpec specFromJson(const Json& json) {
    RunSpec spec;
    for (const auto& [name, value] : json.items()) {
        if (!value.is_null()) settingNamed(name).value.set(spec, value);
    }
    return spec;
}

}  // namespace tailscope
