#include "core/workbench/studies/study_file.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>

#include <yaml-cpp/yaml.h>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/io/encoding.h"
#include "core/learn/spec/settings.h"

namespace tailscope {
namespace {

/// A list in the file, and the setting that each of its items gives. The first axis varies slowest,
/// so that an interrupted study has complete curves under fewer seeds.
struct Axis {
    const char* key;
    const char* setting;
};

constexpr std::array axes{Axis{"seeds", "seed"},     Axis{"hold-outs", "hold-out"},
                          Axis{"parsers", "parser"}, Axis{"encoders", "encoder"},
                          Axis{"methods", "method"}, Axis{"symbols", "symbol"},
                          Axis{"sizes", "size"},     Axis{"remedies", "remedy"}};

constexpr std::size_t mostRuns = 100'000;

class StudyReader {
public:
    explicit StudyReader(const std::filesystem::path& file) : file_(file) {}

    Study read(const YAML::Node& root) {
        if (!root.IsMap()) fail(root, "A study is a mapping with the keys name and dataset.");
        std::set<std::string> seen;
        for (const auto& entry : root) {
            const std::string key = keyOf(entry.first);
            if (!seen.insert(key).second)
                fail(entry.first, fmt::format("'{}' is given twice.", key));
            atLine(entry.first, [&] { readEntry(key, entry.second); });
        }
        for (const char* key : {"name", "dataset"}) {
            if (!seen.contains(key)) fail(root, fmt::format("The study needs a '{}'.", key));
        }
        study_.specs = {base_};
        for (const Axis& axis : axes) {
            if (!seen.contains(axis.key)) continue;
            if (seen.contains(axis.setting)) {
                fail(root[axis.key],
                     fmt::format("Give '{}' or '{}', not both.", axis.key, axis.setting));
            }
            multiply(root[axis.key], [&](RunSpec& spec, const YAML::Node& value) {
                applySetting(spec, axis.setting, scalar(value));
            });
        }
        if (seen.contains("cases"))
            multiply(root["cases"],
                     [this](RunSpec& spec, const YAML::Node& each) { applyCase(spec, each); });
        if (seen.contains("set")) multiplyByHyperparameters(root["set"]);
        if (!chosenByDev_.IsNull()) readChosen(root["set"]);
        for (const auto& entry : triggersBySymbol_) giveTriggers(entry.first, entry.second);
        for (const RunSpec& spec : study_.specs) atLine(root, [&spec] { validate(spec); });
        return std::move(study_);
    }

private:
    /// An error that already has its line.
    struct Located : InputError {
        using InputError::InputError;
    };

    [[noreturn]] void fail(const YAML::Node& node, const std::string& problem) const {
        throw Located(file_, std::max(node.Mark().line, 0) + 1, problem);
    }

    template <typename Action>
    void atLine(const YAML::Node& node, const Action& action) const {
        try {
            action();
        } catch (const Located&) {
            throw;
        } catch (const InputError& error) {
            fail(node, error.what());
        }
    }

    [[nodiscard]] std::string scalar(const YAML::Node& node) const {
        if (!node.IsScalar()) fail(node, "One plain value is needed here.");
        return node.Scalar();
    }

    [[nodiscard]] std::string keyOf(const YAML::Node& node) const {
        std::string key = scalar(node);
        std::ranges::replace(key, '_', '-');
        return key;
    }

    /// A single value is a list of one.
    [[nodiscard]] std::vector<YAML::Node> items(const YAML::Node& node) const {
        if (!node.IsSequence()) return {node};
        if (node.size() == 0) fail(node, "This list is empty. Fill it, or leave its key out.");
        return {node.begin(), node.end()};
    }

    void setTriggers(RunSpec& spec, const YAML::Node& node) const {
        const auto triggers =
            transformed(items(node), [this](const YAML::Node& item) { return scalar(item); });

        atLine(node, [&] { applySetting(spec, "triggers", joined(triggers, ",")); });
    }

    void readEntry(const std::string& key, const YAML::Node& value) {
        std::vector<std::string> keys{"name",  "dataset", "enrich-from", "keep-weights",
                                      "cases", "slurm",   "set",         "choose-by-dev"};
        for (const Axis& axis : axes) keys.emplace_back(axis.key);
        const bool isSetting = std::ranges::count(keys, key) == 0;
        for (const Setting& setting : settingTable()) {
            if (!setting.isHyperparameter) keys.push_back(setting.name);
        }
        if (std::ranges::count(keys, key) == 0) {
            throw InputError(fmt::format("Unknown key '{}'. The nearest valid one is '{}'.", key,
                                         nearest(key, keys)));
        }

        if (key == "name") {
            study_.name = scalar(value);
        } else if (key == "dataset") {
            study_.dataset = DatasetRef::parse(scalar(value));
        } else if (key == "enrich-from") {
            study_.enrichFrom = scalar(value);
        } else if (key == "keep-weights") {
            if (!YAML::convert<bool>::decode(value, study_.keepWeights))
                fail(value, "Write true or false.");
        } else if (key == "choose-by-dev") {
            chosenByDev_ = value;
        } else if (key == "slurm") {
            readSlurm(value);
        } else if (key == "triggers" && value.IsMap()) {
            triggersBySymbol_ = value;
        } else if (key == "triggers") {
            setTriggers(base_, value);
        } else if (isSetting) {
            if (value.IsSequence())
                fail(value,
                     fmt::format(
                         "'{}' takes one value. The keys that take lists are seeds, "
                         "hold-outs, parsers, encoders, methods, symbols, sizes and remedies.",
                         key));
            // A model file is found from the study's own folder.
            applySetting(
                base_, key,
                key == "model" ? (file_.parent_path() / scalar(value)).string() : scalar(value));
        }
    }

    void readSlurm(const YAML::Node& settings) {
        if (settings.IsNull()) return;
        if (!settings.IsMap())
            fail(settings, "'slurm' is a mapping, such as {partition: gpu, time: 60}.");
        for (const auto& entry : settings) {
            const std::string key = keyOf(entry.first);
            const bool isList = key == "options" || key == "setup";
            for (const YAML::Node& value :
                 isList ? items(entry.second) : std::vector<YAML::Node>(1, entry.second))
                atLine(entry.first, [&] { study_.slurm.set(key, scalar(value)); });
        }
    }

    void applyCase(RunSpec& spec, const YAML::Node& settings) const {
        if (!settings.IsMap())
            fail(settings, "A case is a mapping of settings, such as {size: max}.");
        for (const auto& entry : settings) {
            const std::string key = keyOf(entry.first);
            atLine(entry.first, [&] { applySetting(spec, key, scalar(entry.second)); });
        }
    }

    template <typename Apply>
    void multiply(const YAML::Node& list, const Apply& apply) {
        const std::vector<YAML::Node> values = items(list);
        if (study_.specs.size() * values.size() > mostRuns) {
            fail(list, fmt::format("The grid has over {}. Divide it.", counted(mostRuns, "run")));
        }
        for (const RunSpec& spec : std::exchange(study_.specs, {})) {
            for (const YAML::Node& value : values) {
                atLine(value, [&] { apply(study_.specs.emplace_back(spec), value); });
            }
        }
    }

    /// A run whose method and remedy do not read a hyperparameter is not multiplied by its values.
    void multiplyByHyperparameters(const YAML::Node& values) {
        if (!values.IsMap())
            fail(values, "'set' is a mapping, such as {overlap-weight: [0.1, 1]}.");
        for (const auto& entry : values) {
            const std::string name = keyOf(entry.first);
            bool isUsed = false;
            multiply(entry.second, [&](RunSpec& spec, const YAML::Node& value) {
                applyHyperparameter(spec, name, scalar(value));
                if (settingNamed(name).applies(spec)) {
                    isUsed = true;
                } else {
                    spec.hyperparameters.erase(name);
                }
            });
            if (!isUsed) {
                fail(entry.first, fmt::format("{} plays no part in any run of this study. {}.",
                                              name, settingNamed(name).help));
            }
            study_.specs.erase(std::ranges::unique(study_.specs).begin(), study_.specs.end());
        }
    }

    void readChosen(const YAML::Node& hyperparameters) {
        std::vector<YAML::Node> names = items(chosenByDev_);
        if (bool isOn = false; YAML::convert<bool>::decode(chosenByDev_, isOn)) {
            names.clear();
            if (!isOn) return;
            if (!hyperparameters)
                fail(chosenByDev_,
                     "There is nothing to choose among. Give lists under 'set', or name settings "
                     "here.");
            for (const auto& entry : hyperparameters) names.push_back(entry.first);
        }
        for (const YAML::Node& name : names) {
            atLine(name, [&] { study_.chosenByDev.push_back(settingNamed(keyOf(name)).name); });
            if (keyOf(name) == "seed" || keyOf(name) == "hold-out")
                fail(name, fmt::format("Choosing the best {} would only flatter the score.",
                                       keyOf(name)));
        }
    }

    void giveTriggers(const YAML::Node& symbol, const YAML::Node& triggers) {
        std::set<std::string> symbols;
        for (RunSpec& spec : study_.specs) {
            if (!spec.symbol.empty()) symbols.insert(spec.symbol);
            if (spec.symbol == scalar(symbol)) setTriggers(spec, triggers);
        }
        if (!symbols.contains(scalar(symbol)))
            study_.warnings.push_back(fmt::format(
                "{}, line {}: these triggers are not used. {}", file_.string(),
                symbol.Mark().line + 1,
                unknownChoice("symbol", scalar(symbol), {symbols.begin(), symbols.end()})));
    }

    const std::filesystem::path& file_;
    Study study_;
    RunSpec base_;
    YAML::Node triggersBySymbol_;
    YAML::Node chosenByDev_;
};

}  // namespace

Study readStudy(const std::filesystem::path& file) {
    try {
        return StudyReader(file).read(YAML::Load(readTextFile(file).text));
    } catch (const YAML::Exception& error) {
        throw InputError(file, std::max(error.mark.line, 0) + 1,
                         fmt::format("This is not YAML: {}.", error.msg));
    }
}

}  // namespace tailscope
