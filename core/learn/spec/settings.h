#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/learn/spec/run_spec.h"

// The settings of a run, as one table. The flags of `train`, the keys of a study file, the stored
// JSON, the checks and the window's form all follow from it.

namespace tailscope {

enum class SettingType : std::uint8_t { Text, File, Integer, Real, Switch };

/// Reads and writes a setting's member of a spec. Null means "not set".
struct SettingValue {
    SettingType type = SettingType::Text;
    std::function<Json(const RunSpec&)> get;
    std::function<void(RunSpec&, const Json&)> set;
    std::function<Json(const std::string&)> parse;  ///< From what a user typed.
};

struct Setting {
    std::string name;  ///< The flag, the study's key and the JSON's key.
    SettingValue value;
    std::string help;
    /// What happens when it is not set, unless `RunSpec` has a plain default.
    std::string whenUnset;
    double min = 0;  ///< For a number.
    double max = 0;
    std::vector<Choice> (*choices)() = nullptr;
    /// Whether it plays a part in this run. If not, it is not stored, and the form hides it.
    std::function<bool(const RunSpec&)> applies = [](const RunSpec& /*spec*/) { return true; };
    /// The label of its field under "Advanced". Empty if the window has a dedicated control for it.
    std::string label;
    /// How a run's title shows a value other than the default: "batch {}".
    std::string inTitle;
    bool isHyperparameter = false;  ///< It has no flag of its own, and is given with `--set`.

    /// The help, with the choices and the default.
    [[nodiscard]] std::string describe() const;
    /// As a user would type it; empty if it is not set.
    [[nodiscard]] std::string textIn(const RunSpec& spec) const;
};

const std::vector<Setting>& settingTable();

/// These three throw InputError for an unknown name, and the last two for a bad value.
const Setting& settingNamed(const std::string& name);
void applySetting(RunSpec& spec, const std::string& name, const std::string& value);
void applyHyperparameter(RunSpec& spec, const std::string& name, const std::string& value);

/// Throws InputError for a value out of range, or for settings that do not go together.
void validate(const RunSpec& spec);

/// A flat object of the settings that apply.
Json toJson(const RunSpec& spec);
RunSpec specFromJson(const Json& json);

}  // namespace tailscope
