#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/growth.h"
#include "core/analysis/dilution/triggers.h"
#include "core/base/json.h"

namespace tailscope {

inline constexpr auto tinyEncoder = "tiny";

/// Everything that decides a run's predictions, apart from its data.
struct RunSpec {
    std::string method = "aggregate";
    std::string encoder;  ///< Else `tiny`, or for the graph parser a frozen MiniLM.
    std::string preset = "standard";
    std::uint64_t seed = 1;
    std::optional<int> epochs;           ///< Else the preset's, which suit the size of the data.
    std::optional<int> batchSize;        ///< Likewise.
    std::optional<double> learningRate;  ///< Likewise.
    /// Cross-validate on the training rows. Without it, only data with no test set is, in five.
    std::optional<int> folds;
    int threads = 0;  ///< 0 is one for `tiny` on intents, and else every core up to 8.

    /// These three are for a pretrained encoder.
    std::string tune;  ///< all, frozen or top:N. Empty is all, or frozen in a parser.
    std::string precision = "fp32";
    std::string device = "auto";

    /// These four are for programs. With no parser named, data that has no intents gets one.
    std::string parser;
    std::string vectors;  ///< A file of word vectors.
    int beam = 5;
    bool constraints = true;

    /// With a symbol, the run trains on a growth split (core/analysis/dilution/growth.h).
    std::string symbol;
    std::optional<std::int64_t> keep;  ///< Else 30, or 100 of a function, or all there are.
    std::optional<std::int64_t> size;  ///< Else "max".
    std::optional<GrowthOrder> order;  ///< Else the data set's default.
    /// They say which test rows compete, and which training rows `no-dilution` skips.
    Triggers triggers;

    std::string remedy = "none";
    /// On the data as it is, the one symbol that `recommended` is for; else all the rare ones.
    std::string focus;
    int upsampleFactor = 32;
    /// `upsample-adaptive` holds the share that `keep` has here; else 750, or 5,000 for programs.
    std::optional<std::int64_t> baseSize;

    [[nodiscard]] std::int64_t baseSizeOrUsual() const {
        return baseSize.value_or(parser.empty() ? 750 : 5000);
    }

    bool operator==(const RunSpec&) const = default;
};

/// A name that a spec can hold, as menus and `--help` show it.
struct Choice {
    std::string name;
    std::string title;
    std::string description;  ///< One sentence.
};

std::vector<Choice> presetChoices();
std::vector<Choice> methodChoices();
std::vector<Choice> parserChoices();
std::vector<Choice> precisionChoices();
std::vector<Choice> deviceChoices();
std::vector<Choice> remedyChoices();

/// Throws InputError for an unknown name or a number out of range.
void validate(const RunSpec& spec);

/// A flag of `train`, which is also a key of a study file.
struct Setting {
    std::string name;
    std::string description;
};

std::vector<Setting> settingTable();

/// Throws InputError for an unknown name, or a value of the wrong kind.
void applySetting(RunSpec& spec, const std::string& name, const std::string& value);

/// A flat object with those names. What is unset is null, and what plays no part is left out.
Json toJson(const RunSpec& spec);
RunSpec specFromJson(const Json& json);

}  // namespace tailscope
