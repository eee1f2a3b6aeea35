#include "core/analysis/gate/rules.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/io/yaml/yaml_tree.h"

namespace tailscope {
namespace {

class RuleReader {
public:
    GateRules read(const YamlNode& root) {
        Limit overall;
        eachEntry(root, [&](const std::string& written, const YamlNode& value) {
            const std::string key = keyOf(written);
            if (key == "segments" || key == "slices" || key == "labels") {
                const auto scope = key == "segments"
                                       ? GateScope::Segment
                                       : (key == "slices" ? GateScope::Slice : GateScope::Label);
                eachEntry(value, [&](const std::string& name, const YamlNode& limits) {
                    readRule(scope, name, limits);
                });
            } else if (key == "overall") {
                eachEntry(value, [&](const std::string& name, const YamlNode& number) {
                    setLimit(overall, name, number, {});
                });
            } else {
                setLimit(overall, written, value, {"overall", "segments", "slices", "labels"});
            }
        });
        if (overall != Limit())
            rules_.rules.insert(rules_.rules.begin(), {GateScope::Overall, "all", overall});
        const auto limits = [](const GateRule& rule) { return rule.limit != Limit{.min = 0}; };
        if (std::ranges::none_of(rules_.rules, limits))
            throw InputError(
                "there is no limit, so the gate would check nothing. Write one, such as `max-drop: "
                "noise`.");
        return std::move(rules_);
    }

    [[nodiscard]] std::size_t line() const { return line_; }

private:
    static std::string keyOf(const std::string& written) {
        std::string key = normalise(written);
        std::ranges::replace(key, '_', '-');
        return key;
    }

    static std::string textOf(const std::string& key, const YamlNode& value) {
        if (!value.isScalar() || value.isNull())
            throw InputError(fmt::format("{} needs one value.", key));
        return value.text;
    }

    void eachEntry(const YamlNode& map,
                   const std::function<void(const std::string&, const YamlNode&)>& visit) {
        if (map.isNull()) return;
        if (map.kind != YamlNode::Kind::Map)
            throw InputError("keys and values belong here, such as `max-drop: 0.01`.");
        for (std::size_t at = 0; at < map.children.size(); at += 2) {
            line_ = map.children[at].line;
            visit(map.children[at].text, map.children[at + 1]);
        }
    }

    static void setLimit(Limit& limit, const std::string& written, const YamlNode& value,
                         std::vector<std::string> otherKeys) {
        const std::string key = keyOf(written);
        if (key == "min") {
            limit.min = parseFraction(key, textOf(key, value));
        } else if (key != "max-drop") {
            otherKeys.insert(otherKeys.end(), {"min", "max-drop"});
            throw InputError(unknownChoice("key", written, otherKeys));
        } else if (textOf(key, value) == "noise") {
            limit.noRealDrop = true;
        } else {
            limit.maxDrop = parseDrop(key, value.text);
        }
    }

    void readRule(GateScope scope, const std::string& name, const YamlNode& limits) {
        const bool isSlice = scope == GateScope::Slice;
        Limit limit;
        eachEntry(limits, [&](const std::string& key, const YamlNode& value) {
            if (!isSlice || keyOf(key) != "where") {
                setLimit(limit, key, value, std::vector<std::string>(isSlice ? 1 : 0, "where"));
                return;
            }
            Slice& slice = rules_.slices.emplace_back(name);
            eachEntry(value, [&slice](const std::string& condition, const YamlNode& text) {
                setCondition(slice, keyOf(condition), textOf(condition, text));
            });
        });
        limit.noRealDrop = limit.noRealDrop || limit == Limit();
        rules_.rules.push_back({scope, cleanLabel(name), limit});
    }

    GateRules rules_;
    std::size_t line_ = 1;
};

}  // namespace

std::string_view nameOf(GateScope scope) {
    constexpr std::array<std::string_view, 4> names{"overall", "segment", "slice", "label"};
    return names.at(static_cast<std::size_t>(scope));
}

std::string describe(const Limit& limit) {
    std::vector<std::string> parts;
    if (limit.min) parts.push_back("at least " + percent(limit.min));
    if (limit.maxDrop)
        parts.push_back(fmt::format("a drop of at most {:.3g} points", 100 * *limit.maxDrop));
    if (limit.noRealDrop) parts.emplace_back("no drop beyond noise");
    return parts.empty() ? "none" : listed(parts);
}

std::vector<GateRule> defaultGateRules() {
    const Limit limit{.noRealDrop = true};
    return {{GateScope::Overall, "all", limit},
            {GateScope::Segment, "*", limit},
            {GateScope::Slice, "*", limit},
            {GateScope::Label, "*", limit}};
}

double parseFraction(const std::string& what, std::string_view text) {
    const bool isPercent = text.ends_with('%');
    const std::string_view digits = trimmed(text.substr(0, text.size() - (isPercent ? 1 : 0)));
    double number = -1;
    const bool isNumber = std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end();
    if (isPercent) number /= 100;
    if (isNumber && number >= 0 && number <= 1) return number;
    throw InputError(
        fmt::format("{} is '{}'. Write a fraction from 0 to 1, such as 0.02, or 2%.", what, text));
}

double parseDrop(const std::string& what, std::string_view text) {
    const double drop = parseFraction(what, text);
    if (drop < 1) return drop;
    throw InputError(fmt::format(
        "{} is '{}', which allows any drop. For one point, write 0.01 or 1%.", what, text));
}

GateRules readGateRules(const std::filesystem::path& path) {
    const std::vector<YamlNode> documents = readYaml(readTextFile(path));
    RuleReader reader;
    try {
        return reader.read(documents.empty() ? YamlNode() : documents.front());
    } catch (const InputError& error) {
        throw InputError(path, reader.line(), error.what());
    }
}

}  // namespace tailscope
