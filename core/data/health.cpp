#include "core/data/health.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>
#include <unordered_map>

#include "core/base/wording.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr std::int64_t minDistinctToLearn = 10;

void append(Rows& rows, const Rows& more) {
    rows.insert(rows.end(), more.begin(), more.end());
}

bool conflicts(const Dataset& dataset, const Utterance& utterance) {
    std::map<std::string, std::string> labelByContext;
    return utterance.rows.size() > 1 && std::ranges::any_of(utterance.rows, [&](std::size_t row) {
               const Example& example = dataset.examples[row];
               if (!example.isLabelled()) return false;
               std::string context;
               for (const Turn& turn : example.context) context += turn.text + '\n';
               const std::string label = example.intent + canonical(example.program);
               return labelByContext.emplace(context, label).first->second != label;
           });
}

HealthIssue leakage(const Dataset& dataset) {
    HealthIssue finding{.kind = "leakage",
                        .title = "Leakage",
                        .rows = findLeaks(dataset, dataset.rowsOf(Split::Test))};
    finding.count = std::ssize(groupByUtterance(dataset, finding.rows));
    finding.message =
        fmt::format("{} also in train, where a model can memorise the answers.",
                    counted(finding.count, "test utterance is", "test utterances are"));
    return finding;
}

HealthIssue conflictingLabels(const Dataset& dataset, const std::vector<Utterance>& utterances) {
    HealthIssue finding{.kind = "conflicting_labels", .title = "Conflicting labels"};
    for (const Utterance& utterance : utterances) {
        if (!conflicts(dataset, utterance)) continue;
        ++finding.count;
        append(finding.rows, utterance.rows);
    }
    finding.message = fmt::format("{} more than one {}, so no model can always be right.",
                                  counted(finding.count, "utterance has", "utterances have"),
                                  dataset.hasPrograms() ? "program in one context" : "intent");
    return finding;
}

struct LabelUse {
    std::int64_t distinctInTrain = 0;
    Rows trainRows;
    Rows otherRows;
};

/// The uses of every intent, slot type and function.
std::map<std::string, LabelUse> labelUses(const Dataset& dataset,
                                          const std::vector<Utterance>& utterances) {
    std::map<std::string, LabelUse> uses;
    for (const Utterance& utterance : utterances) {
        std::set<const LabelUse*> trained;
        for (const std::size_t row : utterance.rows) {
            const Example& example = dataset.examples[row];
            const auto note = [&](const std::string& label) {
                LabelUse& use = uses[label];
                const bool inTrain = example.split == Split::Train;
                (inTrain ? use.trainRows : use.otherRows).push_back(row);
                if (inTrain && trained.insert(&use).second) ++use.distinctInTrain;
            };
            if (!example.intent.empty()) note(example.intent);
            for (const Slot& slot : example.slots) note(slot.label);
            for (const std::string& function : functionsIn(example.program)) note(function);
        }
    }
    uses.erase(dataset.traits.outOfScope);
    return uses;
}

HealthIssue similarLabels(const Dataset& dataset) {
    HealthIssue finding{.kind = "similar_labels", .title = "Similar labels"};
    std::vector<std::string> groups;
    for (const std::vector<std::string>& labels : {dataset.intents(), dataset.slotTypes()}) {
        std::map<std::string, std::vector<std::string>> spellings;
        for (const std::string& label : labels) spellings[foldCase(label)].push_back(label);
        for (const auto& [folded, group] : spellings) {
            if (group.size() < 2) continue;
            finding.labels.insert(finding.labels.end(), group.begin(), group.end());
            groups.push_back(joined(group, " / "));
        }
    }
    const std::set<std::string> similar(finding.labels.begin(), finding.labels.end());
    for (std::size_t row = 0; !similar.empty() && row < dataset.examples.size(); ++row) {
        const Example& example = dataset.examples[row];
        const auto isSimilar = [&similar](const Slot& slot) {
            return similar.contains(slot.label);
        };
        if (similar.contains(example.intent) || std::ranges::any_of(example.slots, isSimilar))
            finding.rows.push_back(row);
    }
    finding.count = std::ssize(finding.labels);
    finding.message = fmt::format("{} differ only in case, and are scored apart: {}.",
                                  counted(finding.count, "label"), listed(groups, "and", 5));
    return finding;
}

HealthIssue rareLabels(const std::map<std::string, LabelUse>& uses) {
    HealthIssue finding{.kind = "rare_labels", .title = "Rare labels"};
    for (const auto& [label, use] : uses) {
        if (use.distinctInTrain == 0 || use.distinctInTrain >= minDistinctToLearn) continue;
        ++finding.count;
        finding.labels.push_back(label);
        append(finding.rows, use.trainRows);
    }
    finding.message = fmt::format("{} fewer than {} distinct training utterances: {}.",
                                  counted(finding.count, "label has", "labels have"),
                                  minDistinctToLearn, listed(finding.labels, "and", 5));
    return finding;
}

HealthIssue unseenLabels(const std::map<std::string, LabelUse>& uses) {
    HealthIssue finding{.kind = "unseen_labels", .title = "Untrained labels"};
    for (const auto& [label, use] : uses) {
        if (use.distinctInTrain > 0) continue;
        ++finding.count;
        finding.labels.push_back(label);
        append(finding.rows, use.otherRows);
    }
    finding.message = fmt::format("{} in dev or test but not in train, and cannot be learned: {}.",
                                  counted(finding.count, "label is", "labels are"),
                                  listed(finding.labels, "and", 5));
    return finding;
}

HealthIssue rowsWhere(const Dataset& dataset, HealthIssue finding, bool (*holds)(const Example&)) {
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        if (holds(dataset.examples[row])) finding.rows.push_back(row);
    }
    finding.count = std::ssize(finding.rows);
    finding.message = counted(finding.count, "row has", "rows have") + finding.message;
    return finding;
}

bool isMalformed(const Example& example) {
    return !example.program.empty() && functionsIn(example.program).empty() &&
           !tryReadProgram(example.program);
}

bool hasOverlappingSlots(const Example& example) {
    return std::ranges::adjacent_find(example.slots, [](const Slot& first, const Slot& second) {
               return first.span.end > second.span.begin;
           }) != example.slots.end();
}

}  // namespace

Rows findLeaks(const Dataset& dataset, const Rows& rows) {
    std::unordered_map<std::string, Rows> unseen;
    for (const std::size_t row : rows) {
        if (dataset.examples[row].split != Split::Train)
            unseen[copyKey(dataset.examples[row])].push_back(row);
    }
    Rows leaks;
    for (const Example& example : dataset.examples) {
        if (unseen.empty()) break;
        if (example.split != Split::Train) continue;
        if (const auto copies = unseen.extract(copyKey(example))) append(leaks, copies.mapped());
    }
    std::ranges::sort(leaks);
    return leaks;
}

std::vector<Utterance> findConflicts(const Dataset& dataset, const Rows& rows) {
    std::vector<Utterance> utterances = groupByUtterance(dataset, rows);
    std::erase_if(utterances, [&](const Utterance& each) { return !conflicts(dataset, each); });
    return utterances;
}

std::vector<HealthIssue> checkHealth(const Dataset& dataset) {
    Rows rows;
    for (const Split split : allSplits) append(rows, dataset.rowsOf(split));
    const std::vector<Utterance> utterances = groupByUtterance(dataset, rows);
    const std::map<std::string, LabelUse> uses = labelUses(dataset, utterances);

    std::vector<HealthIssue> findings{
        leakage(dataset),
        conflictingLabels(dataset, utterances),
        similarLabels(dataset),
        rareLabels(uses),
        rowsWhere(
            dataset,
            {"unlabelled", "No label", " no label; training and scoring leave such rows out."},
            [](const Example& example) { return !example.isLabelled(); }),
        rowsWhere(dataset,
                  {"overlapping_slots", "Overlapping slots",
                   " slots that overlap; a model tags each word once, and learns the first."},
                  hasOverlappingSlots),
        rowsWhere(dataset,
                  {"malformed_programs", "Malformed programs",
                   " a program that does not parse, so no prediction can match it."},
                  isMalformed)};
    // A data set with no training rows is a pure test set, so unseen labels are expected.
    if (!dataset.rowsOf(Split::Train).empty()) findings.push_back(unseenLabels(uses));

    std::erase_if(findings, [](const HealthIssue& finding) { return finding.count == 0; });
    for (HealthIssue& finding : findings) {
        finding.rows.erase(std::ranges::unique(finding.rows).begin(), finding.rows.end());
    }
    return findings;
}

}  // namespace tailscope
