#include "core/formats/rasa/renames.h"

#include <ranges>

#include "core/io/yaml/yaml_lines.h"
#include "core/io/yaml/yaml_text.h"
#include "core/io/yaml/yaml_tree.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

using Kind = YamlNode::Kind;
using Names = std::map<std::string, std::string>;

std::string baseOf(const std::string& label) {
    return label.substr(0, label.find('/'));
}

class Renamer {
public:
    Renamer(const TextFile& file, const Names& renames, const std::set<std::string>& remaining)
        : lines_(file.text), labels_(renames) {
        for (const std::string& label : remaining) remaining_.insert(baseOf(label));
        for (const auto& [from, to] : renames) {
            if (!remaining_.contains(baseOf(from))) intents_.emplace(baseOf(from), baseOf(to));
        }
        for (const YamlNode& root : readYaml(file, "nlu", [](const YamlNode&) {})) {
            if (const YamlNode* declared = root.find("intents")) declare(*declared);
            if (const YamlNode* responses = root.find("responses")) renameResponses(*responses);
            visit(root);
        }
    }

    std::string text() {
        for (auto& [number, edits] : edits_) {
            std::string line(lines_.at(number));
            for (const auto& [column, edit] : edits | std::views::reverse) {
                if (const std::size_t at = line.find(edit.first, column); at != std::string::npos)
                    line.replace(at, edit.first.size(), edit.second);
            }
            lines_.remove(number, number);
            lines_.insertAfter(number, line + '\n');
        }
        return lines_.edited();
    }

private:
    void replace(const YamlNode& node, const std::string& text) {
        edits_[node.line][node.column] = {node.text,
                                          node.kind == Kind::Plain ? yamlScalar(text) : text};
    }

    void rename(const YamlNode& node) {
        const std::string name = cleanLabel(node.text);
        if (intents_.contains(name)) {
            replace(node, intents_.at(name));
        } else if (labels_.contains(name) &&
                   name != baseOf(name)) {  // Test stories name faq/hours.
            replace(node, labels_.at(name));
        }
    }

    /// Renames the domain's intents. One that is merged into another listed intent is removed.
    void declare(const YamlNode& list) {
        if (list.kind != Kind::List) return;
        const auto nameOf = [](const YamlNode& item) {
            return item.kind == Kind::Map && !item.children.empty() ? item.children.data() : &item;
        };
        std::set<std::string> listed;
        for (const YamlNode& item : list.children) listed.insert(cleanLabel(nameOf(item)->text));
        for (const YamlNode& item : list.children) {
            const auto name = intents_.find(cleanLabel(nameOf(item)->text));
            if (name == intents_.end()) continue;
            if (listed.insert(name->second).second || list.isInline) {
                rename(*nameOf(item));
            } else {
                lines_.remove(lines_.dashOf(item.line), lines_.endOfItem(item.line));
            }
        }
    }

    /// The response to faq/hours is called utter_faq/hours.
    void renameResponses(const YamlNode& responses) {
        for (const auto& [from, to] : labels_) {
            const YamlNode* key = responses.findKey("utter_" + from);
            if (key != nullptr && from != baseOf(from) &&
                responses.findKey("utter_" + to) == nullptr)
                replace(*key, "utter_" + to);
        }
    }

    void visit(const YamlNode& node) {
        for (std::size_t at = 0; node.kind == Kind::Map && at < node.children.size(); at += 2) {
            const std::string& key = node.children[at].text;
            const YamlNode& value = node.children[at + 1];
            if (key == "intent" || key == "not_intent") {
                rename(value);
                for (const YamlNode& each : value.children) rename(each);
            } else if (key == "payload" &&
                       value.text.starts_with('/')) {  // A button's payload: /greet{"a": 1}
                const std::string intent = value.text.substr(1, value.text.find_first_of("{@") - 1);
                if (intents_.contains(intent))
                    edits_[value.line][value.column] = {intent, intents_.at(intent)};
            }
        }
        for (const YamlNode& child : node.children) visit(child);
    }

    YamlLines lines_;
    const Names& labels_;
    Names intents_;
    std::set<std::string> remaining_;
    /// By line and column, the text to find from there and its replacement.
    std::map<std::size_t, std::map<std::size_t, std::pair<std::string, std::string>>> edits_;
};

}  // namespace

std::string renameRasaIntents(const TextFile& file, const Names& renames,
                              const std::set<std::string>& remaining) {
    return Renamer(file, renames, remaining).text();
}

}  // namespace tailscope
