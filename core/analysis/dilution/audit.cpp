// A candidate trigger is a word that occurs in at least max(3, n / 10) of a symbol's n distinct
// training rows, and is ten times as frequent there as elsewhere. Up to three are added, greedily,
// while they raise the F1 of strength and coverage.

#include "core/analysis/dilution/audit.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

using Word = WordIndex::Word;

constexpr std::size_t maxTriggers = 3;

class Auditor {
public:
    explicit Auditor(const WordIndex& words)
        : words_(words), dataset_(words.dataset()), rowsWithWord_(words.vocabularySize()) {
        std::unordered_set<std::uint64_t> seen;
        for (const std::size_t row : dataset_.rowsOf(Split::Train)) {
            const Example& example = dataset_.examples[row];
            if (!example.isLabelled()) continue;
            const std::uint64_t label = stableHash(example.intent + example.program);
            const bool isNew = seen.insert(stableHash(normalise(example.text), label)).second;
            if (!example.intent.empty()) note({LabelKind::Intent, example.intent}, row, isNew);
            for (std::string& function : functionsIn(example.program)) {
                note({LabelKind::Function, std::move(function)}, row, isNew);
            }
            for (const Slot& slot : example.slots) note({LabelKind::Slot, slot.label}, row, isNew);
            if (!isNew) continue;
            ++distinctRows_;
            for (const Word word : words.wordsOf(row)) {
                auto& rows = rowsWithWord_[word];
                if (rows.empty() || rows.back() != row)
                    rows.push_back(static_cast<std::uint32_t>(row));
            }
        }
    }

    [[nodiscard]] std::vector<Symbol> symbols() const {
        return transformed(uses_, [](const auto& entry) { return entry.first; });
    }

    [[nodiscard]] AuditEntry audit(const Symbol& symbol) const {
        if (!uses_.contains(symbol)) return {symbol};
        const Use& use = uses_.at(symbol);
        AuditEntry entry{symbol, use.examples, std::ssize(use.distinctRows)};
        Cover cover{.own = std::vector<bool>(dataset_.examples.size()),
                    .matched = std::vector<bool>(dataset_.examples.size())};
        for (const std::size_t row : use.distinctRows) cover.own[row] = true;

        const std::vector<Word> candidates = candidatesOf(use.distinctRows);
        while (entry.triggers.size() < maxTriggers) {
            std::optional<Word> best;
            for (const Word word : candidates) {
                const double f1 = f1With(word, cover, entry.distinct);
                if (f1 > entry.f1.value_or(0)) std::tie(best, entry.f1) = std::pair(word, f1);
            }
            if (!best) break;
            entry.triggers.push_back(words_.spelling(*best));
            for (const std::size_t row : rowsWithWord_[*best]) {
                if (cover.matched[row]) continue;
                cover.matched[row] = true;
                ++(cover.own[row] ? cover.both : cover.diluting);
            }
        }
        if (entry.triggers.empty()) return entry;
        entry.strength = cover.both / (cover.both + cover.diluting);
        entry.coverage = cover.both / static_cast<double>(entry.distinct);
        entry.diluting = static_cast<std::int64_t>(cover.diluting);
        entry.rival = rivalOf(symbol, cover);
        return entry;
    }

private:
    struct Use {
        std::int64_t examples = 0;
        std::optional<std::size_t> lastRow;
        Rows distinctRows;
    };

    /// The rows that the triggers so far match.
    struct Cover {
        std::vector<bool> own;
        std::vector<bool> matched;
        double both = 0;
        double diluting = 0;
    };

    void note(const Symbol& symbol, std::size_t row, bool isNew) {
        Use& use = uses_[symbol];
        if (std::exchange(use.lastRow, row) == row) return;
        use.examples += dataset_.examples[row].count;
        if (isNew) use.distinctRows.push_back(row);
    }

    /// Functions are weighted by the share of their rows that dilute, or `Yield` would always win.
    [[nodiscard]] std::string rivalOf(const Symbol& symbol, const Cover& cover) const {
        const bool functions = symbol.kind == LabelKind::Function;
        std::string rival;
        double best = 0;
        for (const auto& [other, use] : uses_) {
            if (other.kind != (functions ? LabelKind::Function : LabelKind::Intent)) continue;
            auto weight = static_cast<double>(std::ranges::count_if(
                use.distinctRows,
                [&cover](std::size_t row) { return cover.matched[row] && !cover.own[row]; }));
            if (functions && weight > 0)
                weight *= weight / static_cast<double>(use.distinctRows.size());
            if (weight > best) std::tie(rival, best) = std::pair(other.name, weight);
        }
        return rival;
    }

    /// In alphabetical order, which breaks ties.
    [[nodiscard]] std::vector<Word> candidatesOf(const Rows& rows) const {
        std::unordered_map<Word, double> inside;
        for (const std::size_t row : rows) {
            const std::span<const Word> all = words_.wordsOf(row);
            std::vector<Word> once(all.begin(), all.end());
            sortUnique(once);
            for (const Word word : once) ++inside[word];
        }
        const auto own = static_cast<double>(rows.size());
        std::vector<Word> candidates;
        for (const auto& [word, here] : inside) {
            const double elsewhere = static_cast<double>(rowsWithWord_[word].size()) - here + 1;
            if (here >= std::max(3.0, own / 10) &&
                here * (distinctRows_ - own) >= 10 * elsewhere * own) {
                candidates.push_back(word);
            }
        }
        std::ranges::sort(candidates, {}, [this](Word word) { return words_.spelling(word); });
        return candidates;
    }

    [[nodiscard]] double f1With(Word word, const Cover& cover, std::int64_t own) const {
        double both = cover.both;
        double diluting = cover.diluting;
        for (const std::size_t row : rowsWithWord_[word]) {
            if (!cover.matched[row]) ++(cover.own[row] ? both : diluting);
        }
        return 2 * both / (both + diluting + static_cast<double>(own));
    }

    const WordIndex& words_;
    const Dataset& dataset_;
    double distinctRows_ = 0;
    std::vector<std::vector<std::uint32_t>> rowsWithWord_;
    std::map<Symbol, Use> uses_;
};

}  // namespace

std::vector<AuditEntry> audit(const WordIndex& words, const Task& task) {
    task.advance("Counting the words");
    const Auditor auditor(words);
    const std::vector<Symbol> symbols = auditor.symbols();
    std::vector<AuditEntry> entries;
    for (const Symbol& symbol : symbols) {
        task.advance("Finding triggers",
                     static_cast<double>(entries.size()) / static_cast<double>(symbols.size()));
        entries.push_back(auditor.audit(symbol));
    }
    std::ranges::stable_sort(entries, {}, [](const AuditEntry& entry) {
        return std::pair(!entry.hasUsefulTrigger(), entry.f1.value_or(0));
    });
    return entries;
}

Triggers suggestTriggers(const WordIndex& words, const Symbol& symbol) {
    return Auditor(words).audit(symbol).triggers;
}

}  // namespace tailscope
