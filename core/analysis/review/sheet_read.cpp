// Spreadsheets reformat cells that look like numbers or dates, so display-only cells are not
// trusted when a sheet is read back: a row is found by its `key`, and text changes only through
// `new_text`. A program looks like neither, and so is corrected in its own cell.

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <map>

#include "core/analysis/review/decisions.h"
#include "core/analysis/review/programs.h"
#include "core/analysis/review/sheet.h"
#include "core/analysis/review/sheet_table.h"
#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/data/marked_text.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr std::string_view newIntentPrefix = "new:";

/// The data's own spelling of an intent that was typed.
std::string resolveIntent(const std::string& typed, const std::vector<std::string>& intents) {
    if (std::ranges::binary_search(intents, typed)) return typed;
    const bool isNew = normalise(typed).starts_with(newIntentPrefix);
    std::string name = cleanLabel(isNew ? typed.substr(newIntentPrefix.size()) : typed);
    if (std::ranges::binary_search(intents, name)) return name;
    const auto found = std::ranges::find(intents, normalise(name), normalise);
    if (found != intents.end()) return *found;
    if (isNew) return name;
    std::vector<std::string> choices = intents;
    choices.insert(choices.end(), {"keep", "remove", "skip"});
    throw InputError(fmt::format(
        "'{}' is no intent of this data. Did you mean '{}'? To start a new intent, write {}{}.",
        typed, nearest(typed, choices), newIntentPrefix, typed));
}

bool isSameNumber(const std::string& one, const std::string& other) {
    const auto number = [](const std::string& text) -> std::optional<double> {
        double value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                        : std::nullopt;
    };
    return number(one) && number(one) == number(other);
}

/// A typed program as it is stored: on one line.
std::string typedProgram(const std::string& typed) {
    // Spreadsheets insert curly quotes automatically, and “lunch” would parse as a function.
    for (const std::string& function : functionsIn(typed)) {
        if (function.find("“") != std::string::npos || function.find("”") != std::string::npos)
            throw InputError("The program has curly quotes. Write a string between straight ones.");
    }
    const std::optional<Program> program = tryReadProgram(typed);
    return program && typed.find_first_of("\r\n") != std::string::npos ? print(*program) : typed;
}

struct Answer {
    std::string decision;
    std::string intent;
    std::string newText;
    std::string program;  ///< Empty unless it was corrected.
};

/// `shown` is the row as it was exported.
std::optional<Decision> decisionOf(const Answer& answer, const Example& shown,
                                   const std::vector<std::string>& intents) {
    const std::string word = normalise(answer.decision);
    // Typing over the intent is the obvious way to relabel, so it counts.
    const bool typedOver = !answer.intent.empty() &&
                           normalise(answer.intent) != normalise(shown.intent) &&
                           !isSameNumber(answer.intent, shown.intent);
    const bool isEdited = !answer.newText.empty() || !answer.program.empty();
    if (word == "skip" || (word.empty() && !typedOver && !isEdited)) return std::nullopt;
    if (word == "remove") return Decision::remove(shown);

    if (!shown.program.empty() && intents.empty() && !word.empty() && word != "keep" &&
        word != "edit") {
        throw InputError(fmt::format(
            "'{}' is no decision. Write keep, remove or skip, or correct the program in its cell.",
            answer.decision));
    }
    if (word == "keep" && !answer.program.empty())
        throw InputError("The decision says keep, but the program was changed. Make them agree.");

    Example row = shown;
    if (!answer.program.empty()) row.program = typedProgram(answer.program);
    if (typedOver) row.intent = resolveIntent(answer.intent, intents);
    if (word == "relabel" && !typedOver)
        throw InputError("Write the new intent in place of 'relabel'.");
    if (word == "edit" && !isEdited) {
        throw InputError(
            shown.program.empty()
                ? "Write the edited text under new_text."
                : "Correct the program in its cell, or write the edited text under new_text.");
    }
    if (!word.empty() && word != "relabel" && word != "edit") {
        const std::string decided =
            word == "keep" ? shown.intent : resolveIntent(answer.decision, intents);
        if (typedOver && decided != row.intent) {
            throw InputError(fmt::format(
                "The decision says {}, but the intent was changed to {}. Make them agree.",
                answer.decision, row.intent));
        }
        row.intent = decided;
    }
    if (!answer.newText.empty()) rewrite(row, answer.newText);
    if (row.text != shown.text || row.slots != shown.slots || row.program != shown.program)
        return Decision::edit(row);
    return row.intent == shown.intent ? Decision::keep(shown)
                                      : Decision::relabel(shown, row.intent);
}

/// A row with no label is exported with a model's intent and slots, which only the sheet knows.
Example asProposed(Example row, const std::string& intent, const std::string& markedText) {
    row.intent = intent;
    if (markedText == row.text) return row;
    Example marked = row;
    rewrite(marked, markedText);
    return marked.text == row.text ? marked : row;
}

/// A version's rows by id, by key and by text.
class RowFinder {
public:
    explicit RowFinder(const Dataset& dataset) {
        for (const Example& row : dataset.examples) {
            byName_.insert({{row.id, &row}, {sheetKeyOf(row), &row}});
            byText_[normalise(row.text)].push_back(&row);
            if (!row.slots.empty())
                byText_[normalise(withSlotsMarked(row.text, row.slots))].push_back(&row);
        }
    }

    [[nodiscard]] const Example* named(const std::string& name) const {
        return byName_.contains(name) ? byName_.at(name) : nullptr;
    }

    /// Ids can be reassigned, so the named row counts only if its text matches. Otherwise this
    /// returns the only row with that text, or the only one in `split`.
    [[nodiscard]] const Example* find(const std::string& name, const std::string& text,
                                      std::optional<Split> split) const {
        const auto found = byText_.find(normalise(text));
        if (found == byText_.end()) return nullptr;
        std::vector<const Example*> rows = found->second;
        if (std::ranges::count(rows, named(name)) > 0) return named(name);
        if (rows.size() > 1)
            std::erase_if(rows, [split](const Example* row) { return row->split != split; });
        return rows.size() == 1 ? rows.front() : nullptr;
    }

private:
    std::unordered_map<std::string, const Example*> byName_;
    std::unordered_map<std::string, std::vector<const Example*>> byText_;
};

class SheetReader {
public:
    SheetReader(const SheetTable& table, const Dataset& latest,
                const std::function<DatasetPtr(const DatasetRef&)>& versionOf,
                const std::vector<std::string>& otherIntents)
        : table_(table),
          latest_(latest),
          now_(latest),
          intents_(latest.intents()),
          functions_(latest.functions()),
          versionOf_(versionOf) {
        intents_.insert(intents_.end(), otherIntents.begin(), otherIntents.end());
        std::ranges::sort(intents_);
    }

    /// Adds to `warning` what the reviewer should know about this record.
    std::optional<Decision> read(const Record& record, std::string& warning) {
        const auto cell = [&](const char* column) { return table_.cell(record, column); };
        std::string name = cell("key").empty() ? cell("id") : cell("key");
        const bool forTraining = cell("key").starts_with(keyOfTraining);
        if (forTraining) name.front() = 'k';
        if (name.empty()) return readAddition(record, warning);
        const RowFinder& exported = exportedFrom(cell("version"));
        const Example* shown = exported.find(name, cell("text"), parseSplit(cell("split")));
        // A spreadsheet may have reformatted the text; only a key is reliable without it.
        if (shown == nullptr && (cell("text").empty() || !cell("key").empty()))
            shown = exported.named(name);
        if (shown == nullptr) {
            throw InputError(fmt::format(
                "{} has no row '{}'{}. Leave the id, text and key columns as they were.",
                latest_.ref.name, cell("id"),
                exported.named(name) == nullptr ? "" : " with this text"));
        }
        const bool isProposal = !shown->isLabelled();
        const Example seen =
            isProposal ? asProposed(*shown, cell("model_says"), cell("text")) : *shown;
        const std::string program =
            isSameProgram(cell("program"), seen.program) ? "" : cell("program");
        std::optional<Decision> decision = decisionOf(
            {cell("decision"), cell("intent"), cell("new_text"), program}, seen, intents_);
        if (decision && decision->program != seen.program)
            warning = noteOnNewFunction(decision->program, functions_);
        // Only an edit stores both the intent and the slots that were confirmed.
        if (decision && isProposal && decision->action != Decision::Action::Remove) {
            if (decision->intent.empty() && decision->program.empty())
                throw InputError("This row has no label to keep. Write its intent under decision.");
            decision->action = Decision::Action::Edit;
            decision->forTraining = forTraining;
        }

        if (!cell("text").empty() && cell("new_text").empty() &&
            normalise(cell("text")) != normalise(withSlotsMarked(seen.text, seen.slots))) {
            warning += warning.empty() ? "" : " ";
            warning +=
                "The text differs from the one exported, and was not taken. To edit it, use "
                "new_text.";
        }
        const Example* current = now_.find(shown->id, shown->text, shown->split);
        if (decision && (current == nullptr || current->text != shown->text ||
                         current->intent != shown->intent || current->slots != shown->slots ||
                         current->program != shown->program)) {
            warning =
                fmt::format("The row has changed since it was exported, so '{}' was not applied.",
                            describe(*decision));
            return std::nullopt;
        }
        if (decision) decision->subject = current->id;
        return decision;
    }

    /// Later lines may name a new intent without the prefix, and in another letter case.
    void learnIntent(const std::string& intent) {
        const auto place = std::ranges::lower_bound(intents_, intent);
        if (!intent.empty() && (place == intents_.end() || *place != intent))
            intents_.insert(place, intent);
    }

private:
    /// A line that the reviewer added.
    Decision readAddition(const Record& record, std::string& warning) const {
        const auto cell = [&](const char* column) { return table_.cell(record, column); };
        Example added{.program = typedProgram(cell("program"))};
        if (!intents_.empty() || functions_.empty()) {
            const std::string typed = cell("intent").empty() ? cell("decision") : cell("intent");
            if (!typed.empty() || added.program.empty())
                added.intent = resolveIntent(typed, intents_);
        } else if (added.program.empty()) {
            throw InputError("A new example needs a program.");
        }
        rewrite(added, cell("new_text").empty() ? cell("text") : cell("new_text"));
        // Without its context, a program such as that of "yes" would teach a parser wrongly.
        if (!cell("context").empty())
            throw InputError("A new example opens a dialogue, and cannot have a context.");
        warning = noteOnNewFunction(added.program, functions_);
        return Decision::add(added);
    }

    const RowFinder& exportedFrom(const std::string& version) {
        if (version.empty()) return now_;
        const DatasetRef ref = DatasetRef::parse(version);
        if (normalise(ref.name) != normalise(latest_.ref.name)) {
            throw InputError(fmt::format("This row was exported from {}, not from {}.", version,
                                         latest_.ref.name));
        }
        if (!versions_.contains(ref.version)) {
            const DatasetPtr dataset = versionOf_({latest_.ref.name, ref.version});
            versions_.try_emplace(ref.version, dataset, RowFinder(*dataset));
        }
        return versions_.at(ref.version).second;
    }

    const SheetTable& table_;
    const Dataset& latest_;
    RowFinder now_;
    std::vector<std::string> intents_;
    std::vector<std::string> functions_;
    const std::function<DatasetPtr(const DatasetRef&)>& versionOf_;
    std::map<int, std::pair<DatasetPtr, RowFinder>> versions_;
};

}  // namespace

std::vector<Decision> readSheet(const std::filesystem::path& file, const Dataset& latest,
                                const std::function<DatasetPtr(const DatasetRef&)>& versionOf,
                                const Task& task, const std::vector<std::string>& otherIntents,
                                const std::string& encoding) {
    const SheetTable table(readTextFile(file, encoding, task));
    SheetReader reader(table, latest, versionOf, otherIntents);
    std::vector<Decision> decisions;
    for (const Record& record : table.records()) {
        std::string warning;
        try {
            if (std::optional<Decision> decision = reader.read(record, warning)) {
                validate(*decision);
                decision->who = table.cell(record, "reviewer");
                if (decision->who.empty()) decision->who = file.filename().string();
                reader.learnIntent(decision->intent);
                decisions.push_back(std::move(*decision));
            }
        } catch (const InputError& error) {
            throw InputError(file, record.line, error.what());
        }
        if (!warning.empty())
            task.warn(fmt::format("{}, line {}: {}", file.string(), record.line, warning));
    }
    return decisions;
}

bool isFilledSheet(const std::filesystem::path& file,
                   const std::function<DatasetPtr(const DatasetRef&)>& versionOf) {
    std::optional<SheetTable> table;
    try {
        const std::string bytes = readFile(file);
        // Any bytes decode as Latin-1, and only ASCII matters for detecting a decision.
        table.emplace(decodeText(file, bytes, firstInvalidUtf8(bytes) ? "ISO-8859-1" : ""));
    } catch (const InputError&) {
        return false;
    }
    std::string version;
    for (const Record& record : table->records()) {
        const auto cell = [&](const char* column) { return table->cell(record, column); };
        if (!(cell("decision") + cell("new_text")).empty() || (cell("id") + cell("key")).empty())
            return true;
        version = cell("version");
    }
    DatasetPtr exported;
    try {
        exported = versionOf(DatasetRef::parse(version));
    } catch (const InputError&) {
        return false;
    }
    try {
        return !readSheet(file, *exported, versionOf).empty();
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace tailscope
