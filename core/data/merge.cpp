#include "core/data/merge.h"

#include <algorithm>
#include <fmt/format.h>
#include <tuple>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/data/diff.h"
#include "core/data/marked_text.h"
#include "core/data/pairing.h"

namespace tailscope {
namespace {

std::string stateKey(const Example& row) {
    return labelledKey(row).append(1, '\0').append(row.program);
}

std::string foldedText(const Example& row) {
    return normalise(row.text);
}

std::string describeRow(const Example& row) {
    const std::string text = fmt::format("\"{}\"", withSlotsMarked(row.text, row.slots));
    return row.intent.empty() ? text : fmt::format("{} ({})", text, row.intent);
}

std::vector<const Example*> pointersTo(const std::vector<Example>& rows) {
    return transformed(rows, [](const Example& row) { return &row; });
}

/// Pairs the files' rows with the data set's ("ours") in three rounds: identical rows, rows equal
/// to an earlier state of an edited row, and rows with the same text but other labels.
class Merger {
public:
    Merger(const Dataset& ours, std::vector<Example> files, Prefer prefer)
        : ours_(ours),
          prefer_(prefer),
          files_(std::move(files)),
          isRemoved_(files_.size()),
          sources_(pairRows(pointersTo(ours.examples), pointersTo(files_), {stateKey})) {
        std::vector<bool> isInFiles(ours.examples.size());
        for (const auto& source : sources_) {
            if (source) isInFiles[*source] = true;
        }
        std::unordered_map<std::string_view, std::size_t> unpaired;
        for (std::size_t row = 0; row < isInFiles.size(); ++row) {
            if (!isInFiles[row]) unpaired.emplace(ours.examples[row].id, row);
        }
        for (const RowEdit& edit : ours.traits.edits) {
            if (edit.id.empty()) {
                open_.push_back({&edit});
            } else if (const auto found = unpaired.find(edit.id); found != unpaired.end()) {
                open_.push_back({&edit, found->second});
            }
        }
    }

    Merge run() {
        pairBy(&RowEdit::State::row);
        findRenames();
        pairBy(&RowEdit::State::text);
        for (const OpenEdit& open : open_) resolve(open);
        followRenames();
        return finish();
    }

private:
    struct OpenEdit {
        const RowEdit* edit = nullptr;
        std::optional<std::size_t> ours;
        std::optional<std::size_t> theirs;
        bool isConflict = false;
    };

    void pairBy(std::uint64_t RowEdit::State::* part) {
        if (open_.empty()) return;
        std::unordered_multimap<std::uint64_t, std::size_t> free;
        for (std::size_t at = 0; at < files_.size(); ++at) {
            if (!sources_[at] && !isRemoved_[at]) free.emplace(stateOf(files_[at]).*part, at);
        }
        for (OpenEdit& open : open_) {
            std::vector<RowEdit::State> states = open.edit->earlier;
            if (open.ours) states.push_back(stateOf(ours_.examples[*open.ours]));
            for (auto state = states.begin(); !open.theirs && state != states.end(); ++state) {
                const auto found = free.extract((*state).*part);
                if (!found) continue;
                open.theirs = found.mapped();
                open.isConflict = part == &RowEdit::State::text;
                sources_[found.mapped()] = open.ours;
                isRemoved_[found.mapped()] = !open.ours;
            }
        }
    }

    /// An intent that the data set no longer has is renamed to the majority intent of its rows.
    void findRenames() {
        const std::vector<std::string> intents = ours_.intents();
        for (const OpenEdit& open : open_) {
            if (!open.theirs || !open.ours) continue;
            const std::string& intent = files_[*open.theirs].intent;
            if (!intent.empty() && !std::ranges::binary_search(intents, intent))
                newIntents_[intent].push_back(ours_.examples[*open.ours].intent);
        }
        for (const auto& [intent, newIntents] : newIntents_) {
            if (std::string name = majorityOf(newIntents); !name.empty())
                merge_.renames[intent] = name;
        }
    }

    void resolve(const OpenEdit& open) {
        const Example* ours = open.ours ? &ours_.examples[*open.ours] : nullptr;
        const Example* theirs = open.theirs ? &files_[*open.theirs] : nullptr;
        if (ours == nullptr && theirs == nullptr) return;
        const std::string here = ours == nullptr ? "removed" : describeRow(*ours);
        if (open.isConflict || (theirs == nullptr && !open.edit->isAdded)) {
            merge_.conflicts.push_back(
                theirs == nullptr
                    ? fmt::format("{} was edited here, and removed or reworded in the files", here)
                    : fmt::format("{} in the files is {} here", describeRow(*theirs), here));
            if (prefer_ == Prefer::Files) {
                if (theirs != nullptr) isRemoved_[*open.theirs] = false;
                return;
            }
        }
        if (theirs == nullptr) {
            merge_.changes.push_back("added " + here);
            merge_.carried.emplace_back(*open.edit, files_.size());
            files_.push_back({.text = ours->text,
                              .intent = ours->intent,
                              .slots = ours->slots,
                              .split = ours->split,
                              .context = ours->context,
                              .program = ours->program,
                              .extra = ours->extra});
            sources_.push_back(open.ours);
            isRemoved_.push_back(false);
            return;
        }
        if (ours == nullptr) {
            merge_.changes.push_back("removed " + describeRow(*theirs));
        } else {
            const bool isRelabelled = ours->intent != theirs->intent &&
                                      ours->text == theirs->text && ours->slots == theirs->slots;
            merge_.changes.push_back(describeRow(*theirs) + " → " +
                                     (isRelabelled ? ours->intent : here));
        }
        merge_.carried.emplace_back(*open.edit, ours == nullptr ? std::nullopt : open.theirs);
        if (ours == nullptr) return;
        Example& row = files_[*open.theirs];
        std::tie(row.text, row.intent, row.slots, row.program) =
            std::tie(ours->text, ours->intent, ours->slots, ours->program);
    }

    /// Rows that the files have since added under a renamed intent take its new name. If only one
    /// row moved, that is a relabelling and not a rename, so the intent's other rows keep it.
    void followRenames() {
        for (std::size_t at = 0; at < files_.size(); ++at) {
            Example& row = files_[at];
            const auto name = merge_.renames.find(row.intent);
            if (isRemoved_[at] || name == merge_.renames.end()) continue;
            if (newIntents_.at(row.intent).size() < 2) {
                merge_.renames.erase(name);
                continue;
            }
            merge_.changes.push_back(describeRow(row) + " → " + name->second);
            merge_.carried.emplace_back(RowEdit{.earlier = {stateOf(row)}}, at);
            row.intent = name->second;
        }
    }

    /// Pairs the rows that only the files changed, by their text, strictest key first.
    void pairTheRest() {
        std::vector<bool> isPaired(ours_.examples.size());
        std::vector<const Example*> theirs;
        for (std::size_t at = 0; at < files_.size(); ++at) {
            if (sources_[at]) isPaired[*sources_[at]] = true;
            if (!sources_[at] && !isRemoved_[at]) theirs.push_back(&files_[at]);
        }
        std::vector<const Example*> free = pointersTo(ours_.examples);
        std::erase_if(free,
                      [&](const Example* row) { return isPaired[row - ours_.examples.data()]; });
        const auto partners =
            pairRows(free, theirs,
                     {[](const Example& row) { return textKey(row) + '\0' + row.intent; }, textKey,
                      [](const Example& row) { return row.text + '\0' + row.intent; }, foldedText});
        for (std::size_t at = 0; at < theirs.size(); ++at) {
            if (const auto partner = partners[at])
                sources_[theirs[at] - files_.data()] = free[*partner] - ours_.examples.data();
        }
    }

    Merge finish() {
        pairTheRest();
        std::vector<std::size_t> places(files_.size());
        merge_.rows.reserve(files_.size());
        for (std::size_t at = 0; at < files_.size(); ++at) {
            if (isRemoved_[at]) continue;
            places[at] = merge_.rows.size();
            merge_.rows.push_back(std::move(files_[at]));
            merge_.sources.push_back(sources_[at]);
        }
        for (auto& [edit, place] : merge_.carried) {
            if (place) place = places[*place];
        }
        return std::move(merge_);
    }

    const Dataset& ours_;
    Prefer prefer_;
    std::vector<Example> files_;
    std::vector<bool> isRemoved_;
    std::vector<std::optional<std::size_t>> sources_;
    std::vector<OpenEdit> open_;  ///< The edits whose rows differ in the files.
    std::map<std::string, std::vector<std::string>> newIntents_;
    Merge merge_;
};

}  // namespace

RowEdit::State stateOf(const Example& row) {
    return {stableHash(foldedText(row)), stableHash(stateKey(row))};
}

void recordEdits(const Dataset& before, Dataset& after) {
    std::vector<RowEdit>& edits = after.traits.edits;
    std::unordered_map<std::string, std::size_t> places;
    for (std::size_t at = 0; at < edits.size(); ++at) places.emplace(edits[at].id, at);
    for (const Change& change : diff(before, after)) {
        if (change.kind == "other") continue;
        const Example& row =
            change.before ? before.examples[*change.before] : after.examples[*change.after];
        const auto [place, isNew] = places.emplace(row.id, edits.size());
        RowEdit& edit = isNew ? edits.emplace_back(row.id, !change.before) : edits[place->second];
        if (change.before) edit.earlier.push_back(stateOf(row));
        if (!change.after) edit.id.clear();
    }
}

Merge mergeEdits(const Dataset& ours, std::vector<Example> files, Prefer prefer) {
    return Merger(ours, std::move(files), prefer).run();
}

std::string majorityOf(std::vector<std::string> votes) {
    if (votes.empty()) return {};
    std::ranges::sort(votes);
    const std::string& middle = votes[votes.size() / 2];  // A majority holds the middle.
    return 2 * std::ranges::count(votes, middle) > std::ssize(votes) ? middle : "";
}

}  // namespace tailscope
