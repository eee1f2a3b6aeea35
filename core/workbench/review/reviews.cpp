#include "core/workbench/review/reviews.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <map>
#include <set>
#include <tuple>

#include <pwd.h>
#include <unistd.h>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/programs.h"
#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/data/merge.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope {
namespace {

using Action = Decision::Action;

bool isAboutARow(const Decision& decision) {
    return decision.action != Action::Add && decision.action != Action::Rename;
}

bool agree(const Decision& one, const Decision& other) {
    if (one.action == Action::Remove || other.action == Action::Remove)
        return one.action == other.action;
    return one.text == other.text && one.intent == other.intent && one.slots == other.slots &&
           isSameProgram(one.program, other.program);
}

/// Removes and returns the disputed rows' decisions. In the workspace, a reviewer's later decision
/// replaces their earlier one; in a sheet, every line counts.
std::vector<Disagreement> takeDisagreements(const Dataset& dataset,
                                            std::vector<Decision>& decisions) {
    std::map<std::string, std::vector<Decision>> byRow;
    for (const Decision& decision : decisions) {
        if (!isAboutARow(decision)) continue;
        std::vector<Decision>& votes = byRow[decision.subject];
        std::erase_if(votes, [&decision](const Decision& earlier) {
            return decision.key != 0 && earlier.key != 0 && earlier.who == decision.who;
        });
        votes.push_back(decision);
    }
    std::erase_if(byRow, [](const auto& entry) {
        return std::ranges::all_of(entry.second, [&entry](const Decision& each) {
            return agree(each, entry.second.front());
        });
    });
    std::erase_if(decisions, [&byRow](const Decision& each) {
        return isAboutARow(each) && byRow.contains(each.subject);
    });

    std::vector<Disagreement> disagreements;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const auto found = byRow.find(dataset.examples[row].id);
        if (found != byRow.end()) disagreements.push_back({row, found->second});
    }
    return disagreements;
}

/// A sheet that is applied twice, or two that add the same example, add it once.
void dropRepeatedAdditions(const Dataset& dataset, std::vector<Decision>& decisions) {
    const auto isFromSheet = [](const Decision& each) {
        return each.action == Action::Add && each.key == 0;
    };
    if (std::ranges::none_of(decisions, isFromSheet)) return;
    std::set<std::tuple<std::string, std::string, std::string>> present;
    for (const Example& row : dataset.examples) present.emplace(row.text, row.intent, row.program);
    std::erase_if(decisions, [&](const Decision& each) {
        return isFromSheet(each) && !present.emplace(each.text, each.intent, each.program).second;
    });
}

}  // namespace

std::string currentUser() {
    if (std::string name = environmentVariable("TAILSCOPE_USER"); !name.empty()) return name;
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> buffer{};
    getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
    return found != nullptr ? entry.pw_name : fmt::format("user {}", getuid());
}

void decide(Workspace& workspace, const std::string& dataset, std::vector<Decision> decisions) {
    workspace.resolve({dataset});
    const std::string user = currentUser();
    for (Decision& decision : decisions) {
        decision.intent = cleanLabel(decision.intent);
        validate(decision);
        if (decision.who.empty()) decision.who = user;
    }
    workspace.addDecisions(dataset, decisions);
}

std::vector<ReviewItem> openItems(Workspace& workspace, const Dataset& dataset,
                                  std::vector<ReviewItem> queue) {
    const ReviewedRows reviewed(workspace.decisions(dataset.ref.name));
    std::erase_if(queue, [&](const ReviewItem& item) {
        return reviewed.decisionOn(dataset.examples[item.row]) != nullptr;
    });
    return queue;
}

AppliedReview applyReview(Workspace& workspace, const std::string& dataset,
                          const std::vector<std::filesystem::path>& sheets, const Task& task,
                          const std::string& encoding) {
    const DatasetPtr before = workspace.dataset({dataset});
    const std::vector<std::string> otherIntents = isLog(*before) && !sheets.empty()
                                                      ? intentsForLog(workspace, *before)
                                                      : std::vector<std::string>();
    std::vector<Decision> decisions;
    for (const auto& sheet : sheets) {
        std::ranges::move(
            readSheet(
                sheet, *before,
                [&workspace](const DatasetRef& ref) { return workspace.dataset(ref); }, task,
                otherIntents, encoding),
            std::back_inserter(decisions));
    }
    // After the sheets, so that a rename also reaches the rows that they relabel.
    std::ranges::copy_if(workspace.decisions(dataset), std::back_inserter(decisions),
                         [](const Decision& each) { return !each.applied; });
    if (decisions.empty()) {
        throw InputError(sheets.empty()
                             ? fmt::format("No decisions on {} wait to be applied.", dataset)
                             : "These sheets hold no decision to apply. " + howToFillIn(*before));
    }

    AppliedReview result{
        .before = before, .after = before, .disagreements = takeDisagreements(*before, decisions)};
    dropRepeatedAdditions(*before, decisions);
    std::set<std::string> kept;
    for (const Decision& decision : decisions) {
        if (decision.action == Action::Keep) kept.insert(decision.subject);
        if (decision.action != Action::Keep && isAboutARow(decision)) kept.erase(decision.subject);
    }
    result.kept = std::ssize(kept);

    Edited edited = applyDecisions(*before, decisions);
    for (const Decision& orphan : edited.orphans) {
        task.warn(fmt::format("\"{}\" is no longer in {}, so '{}' had no effect.", orphan.text,
                              dataset, describe(orphan)));
    }
    if (edited.dataset.examples.empty())
        throw InputError(fmt::format("That would remove every row of {}.", dataset));
    assignIds(edited.dataset.examples);
    result.changes = diff(*before, edited.dataset);
    if (!isLog(*before)) recordEdits(*before, edited.dataset);
    if (result.changes.empty()) {
        workspace.markApplied(dataset, decisions);
    } else {
        result.after =
            workspace.addVersion(before->ref, std::move(edited.dataset),
                                 "Review: " + summarise(result.changes), task, decisions);
    }
    return result;
}

void decideMerge(Workspace& workspace, const Dataset& dataset, const std::string& from,
                 const std::string& into) {
    const std::vector<std::string> intents = dataset.intents();
    if (intents.empty())
        throw InputError(fmt::format("{} has no intents to merge.", dataset.ref.name));
    for (const std::string& name : {from, into}) {
        if (!std::ranges::binary_search(intents, name))
            throw InputError(unknownChoice("intent", name, intents));
    }
    if (from == into) throw InputError("Name two different intents.");
    decide(workspace, dataset.ref.name, {Decision::rename(from, into)});
}

}  // namespace tailscope
