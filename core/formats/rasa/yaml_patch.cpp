
#include "core/formats/rasa/yaml_patch.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

#include "core/data/pairing.h"
#include "core/formats/rasa/markup.h"
#include "core/formats/rasa/yaml_write.h"
#include "core/io/yaml/yaml_lines.h"
#include "core/io/yaml/yaml_text.h"

namespace tailscope {
namespace {

using Addition = RasaChanges::Addition;
using Style = RasaBlock::Style;
using BlockKey = std::pair<std::string, Split>;

/// The rows by intent and split, in order of first appearance.
std::vector<std::vector<Addition>> groupByBlock(const std::vector<Addition>& additions) {
    std::vector<std::vector<Addition>> groups;
    std::map<BlockKey, std::size_t> places;
    for (const Addition& addition : additions) {
        const auto [place, isNew] =
            places.emplace(BlockKey{addition.row->intent, addition.row->split}, groups.size());
        if (isNew) groups.emplace_back();
        groups[place->second].push_back(addition);
    }
    return groups;
}

class Patcher {
public:
    Patcher(const KeptFile& file, const RasaDocument& document, const RasaChanges& changes)
        : file_(file),
          entries_(document.entries),
          blocks_(document.blocks),
          rows_(changes.rows),
          lines_(file.text),
          isFilled_(blocks_.size()) {
        for (const RasaBlock& block : blocks_) intents_.insert(block.intent);
        for (std::size_t at = 0; at < blocks_.size(); ++at) editBlock(at);
        moved_.insert(moved_.end(), changes.additions.begin(), changes.additions.end());
        const std::vector<std::vector<Addition>> groups = groupByBlock(moved_);
        std::vector<std::vector<Addition>> unplaced;
        unplaced.reserve(groups.size());
        for (const std::vector<Addition>& group : groups) unplaced.push_back(fillBlocks(group));
        for (const std::vector<Addition>& group : unplaced) addBlock(group, document);
        for (std::size_t at = 0; at < blocks_.size(); ++at) removeIfEmptied(at);
    }

    [[nodiscard]] std::string text() const { return lines_.edited(); }

private:
    /// If all of a block's rows have the same new intent, only its `intent` line is changed.
    void rename(RasaBlock& block) {
        std::set<std::string_view> names;
        for (std::size_t at = block.entries.begin; at < block.entries.end; ++at) {
            if (rows_[at] != nullptr) names.insert(rows_[at]->intent);
        }
        if (names.size() != 1 || intents_.contains(std::string(*names.begin()))) return;
        block.intent = *names.begin();
        const std::string_view line = lines_.at(block.intentLine);
        const std::size_t comment = line.find(" #", block.intentColumn + 1);
        const std::size_t end = line.substr(0, comment).find_last_not_of(' ') + 1;
        lines_.remove(block.intentLine, block.intentLine);
        lines_.insertAfter(block.intentLine,
                           fmt::format("{}intent: {}{}\n", line.substr(0, block.intentColumn),
                                       yamlScalar(block.intent), line.substr(end)));
    }

    void editBlock(std::size_t number) {
        RasaBlock& block = blocks_[number];
        rename(block);
        blocksByKey_[{block.intent, block.split}].push_back(number);
        const auto stays = [&](std::size_t at) {
            if (rows_[at] == nullptr || rows_[at]->intent != block.intent) return false;
            Example was = entries_[at].example;
            was.intent = block.intent;
            return isSameInRasa(*rows_[at], was);
        };
        bool isRewritten = false;
        for (std::size_t at = block.entries.begin; at < block.entries.end; ++at)
            isRewritten = isRewritten || (block.style == Style::Other && !stays(at));
        for (std::size_t at = block.entries.begin; at < block.entries.end; ++at) {
            const RasaEntry& entry = entries_[at];
            if (!isRewritten && (stays(at) || editInPlace(block, entry, rows_[at]))) {
                isFilled_[number] = true;
                continue;
            }
            if (!isRewritten) lines_.remove(firstLineOf(entry), lastLineOf(entry));
            if (rows_[at] != nullptr) moved_.push_back({rows_[at], &entry});
            if (!isRewritten) local_.insert(&entry);
        }
    }

    [[nodiscard]] bool isListed(const RasaEntry& entry) const {
        return blocks_[entry.block].style == Style::List;
    }

    [[nodiscard]] std::size_t firstLineOf(const RasaEntry& entry) const {
        return isListed(entry) ? lines_.dashOf(entry.line) : entry.line;
    }

    [[nodiscard]] std::size_t lastLineOf(const RasaEntry& entry) const {
        return isListed(entry) ? lines_.endOfItem(entry.line) : entry.line;
    }

    bool editInPlace(const RasaBlock& block, const RasaEntry& entry, const Example* row) {
        if (row == nullptr || row->intent != block.intent) return false;
        const RasaExampleYaml now(*row, block.split, &entry);
        if (block.style == Style::Lines && !now.fitsLine()) return false;
        std::size_t first = firstLineOf(entry);
        std::size_t last = lastLineOf(entry);
        std::string text;
        if (block.style == Style::Lines) {
            text = now.asLine(lines_.indentOf(first));
        } else if (entry.textLine == 0 ||
                   now.metadata != RasaExampleYaml(entry.example, block.split, &entry).metadata) {
            text = now.asItem(lines_.indentOf(first));
        } else {
            first = entry.textLine;
            last = lines_.endOf(first, entry.textColumn);
            const std::string_view key = lines_.at(first);
            const bool isUnderBar = last > first && key.find(": |") != std::string_view::npos;
            if (isUnderBar && fitsYamlLine(now.marked)) {
                text = std::string(lines_.indentOf(last), ' ') + now.marked + '\n';
                ++first;
            } else {
                text = fmt::format("{}text: {}\n", key.substr(0, entry.textColumn),
                                   yamlScalar(now.marked));
            }
        }
        lines_.remove(first, last);
        lines_.insertAfter(last, text);
        return true;
    }

    /// Adds rows to the last block of their intent that can hold them, and returns the other rows.
    std::vector<Addition> fillBlocks(const std::vector<Addition>& group) {
        const Example& first = *group.front().row;
        std::map<Style, std::size_t> open;
        for (const std::size_t number : blocksByKey_[{first.intent, first.split}]) {
            const RasaBlock& block = blocks_[number];
            if (block.style != Style::Other && block.entries.begin < block.entries.end)
                open[block.style] = number;
        }
        if (open.empty()) return group;
        std::vector<Addition> rest;
        for (const auto& [row, was] : group) {
            const RasaExampleYaml spelling(*row, row->split, was);
            const Style style =
                spelling.fitsLine() && open.contains(Style::Lines) ? Style::Lines : Style::List;
            if (!open.contains(style)) {
                rest.push_back({row, was});
                continue;
            }
            const RasaEntry& last = entries_[blocks_[open[style]].entries.end - 1];
            const std::size_t indent = lines_.indentOf(firstLineOf(last));
            std::string text =
                style == Style::Lines ? spelling.asLine(indent) : spelling.asItem(indent);
            if (style == Style::List && movesWhole(*row, was))
                text = lines_.copy(firstLineOf(*was), lastLineOf(*was), indent);
            lines_.insertAfter(lastLineOf(last), text);
            isFilled_[open[style]] = true;
        }
        return rest;
    }

    /// Whether only the intent has changed, so that the item's lines can be moved as they are.
    [[nodiscard]] bool movesWhole(Example row, const RasaEntry* was) const {
        if (!local_.contains(was) || !isListed(*was)) return false;
        row.intent = was->example.intent;
        return isSameInRasa(row, was->example);
    }

    /// Adds a block after the intent's last block, or after the last intent if this one is new.
    void addBlock(const std::vector<Addition>& rows, const RasaDocument& document) {
        if (rows.empty()) return;
        const std::vector<std::size_t>& own =
            blocksByKey_[{rows[0].row->intent, rows[0].row->split}];
        const RasaBlock* before = blocks_.empty() ? nullptr : &blocks_.back();
        if (!own.empty()) before = &blocks_[own.back()];
        const std::size_t dash =
            lines_.dashOf(before != nullptr ? before->line : document.firstItemLine);
        const bool isSpaced =
            before != nullptr && lines_.isBlank(lines_.dashOf(blocks_.back().line) - 1);
        lines_.insertAfter(
            before != nullptr ? lines_.endOfItem(before->line) : document.nluLine,
            (isSpaced ? "\n" : "") + rasaIntentOf(rows, own.empty() ? "" : before->metadata,
                                                  file_.split, lines_.indentOf(dash)));
    }

    /// Removes a block that has lost all its rows, but keeps its comments.
    void removeIfEmptied(std::size_t number) {
        const RasaBlock& block = blocks_[number];
        if (isFilled_[number] || block.entries.begin == block.entries.end) return;
        const std::size_t last = lines_.endOfItem(block.line);
        std::size_t first = lines_.dashOf(block.line);
        if (first > 1 && lines_.isBlank(first - 1)) --first;
        for (std::size_t line = first; line <= last; ++line) {
            if (!lines_.isComment(line)) lines_.remove(line, line);
        }
    }

    const KeptFile& file_;
    const std::vector<RasaEntry>& entries_;
    std::vector<RasaBlock> blocks_;
    const ExampleList& rows_;
    YamlLines lines_;
    std::set<std::string> intents_;  ///< The intents before any renaming.
    std::map<BlockKey, std::vector<std::size_t>> blocksByKey_;
    std::vector<bool> isFilled_;
    std::vector<Addition> moved_;
    std::set<const RasaEntry*> local_;  ///< Those of `moved_` that have lines in this file.
};

/// Whether the file reads back as these rows, in any order.
bool readsBackAs(const KeptFile& file, const std::vector<Addition>& rows) try {
    const RasaDocument document = parseRasaYaml(file);
    std::vector<std::string> found;
    std::vector<std::string> wanted;
    found.reserve(document.entries.size());
    wanted.reserve(rows.size());
    for (const RasaEntry& entry : document.entries) found.push_back(labelledKey(entry.example));
    for (const Addition& each : rows) wanted.push_back(labelledKey(*each.row));
    std::ranges::sort(found);
    std::ranges::sort(wanted);
    return found == wanted;
} catch (const InputError&) {
    return false;
}

std::string rewritten(const KeptFile& file, const RasaDocument& document,
                      const std::vector<Addition>& rows) {
    std::map<std::string, std::string> metadata;
    for (const RasaBlock& block : document.blocks) {
        if (!block.metadata.empty()) metadata.emplace(block.intent, block.metadata);
    }
    std::string intents;
    for (const std::vector<Addition>& group : groupByBlock(rows))
        intents += rasaIntentOf(group, metadata[group.front().row->intent], file.split, 0);
    constexpr std::string_view key = "\nnlu:\n";
    std::string text = rasaYamlOf(document.resources);
    return text.insert(text.find(key) + key.size(), intents);
}

}  // namespace

std::string patchRasaYaml(const KeptFile& file, const RasaDocument& document,
                          const RasaChanges& changes, const Task& task) {
    std::vector<Addition> rows;
    for (std::size_t at = 0; at < changes.rows.size(); ++at) {
        if (changes.rows[at] != nullptr) rows.push_back({changes.rows[at], &document.entries[at]});
    }
    rows.insert(rows.end(), changes.additions.begin(), changes.additions.end());
    if (document.blocks.empty() && file.text == rasaYamlOf(document.resources))
        return rewritten(file, document, rows);

    // Editing by lines fails for items in brackets or behind an alias, so the result is read back.
    KeptFile patched{.split = file.split, .text = Patcher(file, document, changes).text()};
    if (readsBackAs(patched, rows)) return std::move(patched.text);
    task.warn(fmt::format(
        "{} was rewritten without its comments, since its layout cannot be edited line by line.",
        file.name.string()));
    return rewritten(file, document, rows);
}

}  // namespace tailscope
