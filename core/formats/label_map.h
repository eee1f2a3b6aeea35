#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

/// What `--label-map` names: `collapse`, which makes Rasa's faq/hours into faq; pairs such as
/// `old=new,other=new`; or a file of two columns, of `old: new` lines, or of one JSON object. An
/// old name that ends in * stands for all that start so. Empty changes nothing.
class LabelMap {
public:
    /// Throws InputError.
    explicit LabelMap(const std::string& given);

    [[nodiscard]] std::string operator()(const std::string& label) const;

    /// Only a whole name renames a slot type.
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
