#include "ui/editing/pending.h"

#include <set>
#include <utility>

namespace tailscope::ui {

using Action = Decision::Action;

Pending::Pending(std::vector<Decision> decisions) : decisions_(std::move(decisions)) {
    std::erase_if(decisions_, [](const Decision& each) { return each.applied; });
    for (std::size_t at = 0; at < decisions_.size(); ++at) {
        if (decisions_[at].action == Action::Rename) {
            renamings_.push_back(at);
        } else if (decisions_[at].action != Action::Add) {
            lastOnRow_[decisions_[at].subject] = at;
        }
    }
}

const Decision* Pending::on(const Example& row) const {
    const auto found = lastOnRow_.find(row.id);
    return found == lastOnRow_.end() ? nullptr : &decisions_[found->second];
}

Example Pending::asDecided(Example row) const {
    const Decision* last = on(row);
    if (last == nullptr) {
        row.intent = renamed(row.intent);
        return row;
    }
    row.text = last->text;
    row.slots = last->slots;
    row.program = last->program;
    row.intent = renamedFrom(last - decisions_.data(), last->intent);
    return row;
}

std::string Pending::renamedFrom(std::size_t position, std::string intent) const {
    for (const std::size_t at : renamings_) {
        if (at >= position && decisions_[at].subject == intent) intent = decisions_[at].intent;
    }
    return intent;
}

std::vector<std::string> Pending::intents(const std::vector<std::string>& present) const {
    std::set<std::string> names;
    for (const std::string& intent : present) names.insert(renamed(intent));
    for (std::size_t at = 0; at < decisions_.size(); ++at)
        names.insert(renamedFrom(at, decisions_[at].intent));
    names.erase("");
    return {names.begin(), names.end()};
}

Rows Pending::removedRows(const Dataset& dataset) const {
    Rows rows;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const Decision* last = on(dataset.examples[row]);
        if (last != nullptr && last->action == Action::Remove) rows.push_back(row);
    }
    return rows;
}

std::vector<std::string> Pending::slotTypes(std::vector<std::string> likeliest,
                                            const std::vector<std::string>& present) const {
    std::set<std::string> others(present.begin(), present.end());
    for (const Decision& decision : decisions_) {
        for (const Slot& slot : decision.slots) others.insert(slot.label);
    }
    for (const std::string& type : likeliest) others.erase(type);
    likeliest.insert(likeliest.end(), others.begin(), others.end());
    return likeliest;
}

std::map<std::string, std::int64_t> Pending::rowsByIntent(const Dataset& dataset) const {
    std::map<std::string, std::int64_t> rows;
    for (const Example& row : dataset.examples) {
        const Decision* last = on(row);
        if (last == nullptr) {
            ++rows[renamed(row.intent)];
        } else if (last->action != Action::Remove) {
            ++rows[asDecided(row).intent];
        }
    }
    for (std::size_t at = 0; at < decisions_.size(); ++at) {
        if (decisions_[at].action == Action::Add) ++rows[renamedFrom(at, decisions_[at].intent)];
    }
    rows.erase("");
    return rows;
}

}  // namespace tailscope::ui
