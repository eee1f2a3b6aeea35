#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

/// The value of `--label-map`. It is `collapse`, which turns Rasa's faq/hours into faq; or pairs
/// such as `old=new,other=new`; or a file with two columns, `old: new` lines or one JSON object. An
/// old name that ends in * matches every label with that prefix. An empty map changes nothing.
class LabelMap {
public:
    /// Throws InputError.
    explicit LabelMap(const std::string& given);

    [[nodiscard]] std::string operator()(const std::string& label) const;

    /// Slot types are renamed only by an exact match, never by a prefix.
    [[nodiscard]] std::string ofSlot(const std::string& label) const {
        return names_.contains(label) ? names_.at(label) : label;
    }

    /// Renames intents and slot types, and says how many rows that changed.
    void apply(std::vector<Example>& examples, const Task& task) const;

private:
    void add(std::string_view from, std::string_view to);
    void readFile(const std::string& path);

    bool collapses_ = false;
    std::map<std::string, std::string> names_;
    std::map<std::string, std::string> prefixes_;
};

}  // namespace tailscope
