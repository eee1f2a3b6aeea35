// Spreadsheets rewrite cells that look like numbers or dates, so nothing that a sheet merely shows
// is trusted on its way back: a row is found by its `key`, and text changes only through
// `new_text`.

#include "core/review/sheet.h"

#include <algorithm>
#include <charconv>
#include <format>
#include <map>
#include <ostream>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/wording.h"
#include "core/data/marked_text.h"
#include "core/formats/delimited.h"
#include "core/review/decisions.h"

namespace tailscope {
namespace {

constexpr std::string_view newIntentPrefix = "new:";

std::string keyOf(const Example& row) {
    return std::format("k{:016x}", stableHash(row.id));
}

void writeRecord(std::ostream& output, const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        if (&cell != cells.data()) line += ',';
        appendCell(line, cell, ',');
    }
    output << line << "\r\n";
}

/// The records of a sheet under its header, whatever the separator and the order of the columns.
class SheetTable {
public:
    explicit SheetTable(const TextFile& file) {
        std::optional<InputError> broken;
        for (const char separator : {',', ';', '\t'}) {
            try {
                if (readWith(file, separator)) return;
            } catch (const InputError& error) {
                if (!columns_.empty()) throw;
                broken = error;
            }
        }
        throw broken.value_or(
            InputError(file.path, 1,
                       "This is not a review sheet: no header has the columns id and decision. "
                       "Start from `review export`, and save it as CSV."));
    }

    [[nodiscard]] const std::vector<Record>& records() const { return records_; }

    [[nodiscard]] std::string cell(const Record& record, const std::string& column) const {
        const auto found = columns_.find(column);
        if (found == columns_.end() || found->second >= record.cells.size()) return {};
        return std::string(trimmed(record.cells[found->second].text));
    }

private:
    bool readWith(const TextFile& file, char separator) {
        DelimitedReader reader(file, separator);
        for (Record record; reader.next(record);) {
            if (!columns_.empty()) {
                records_.push_back(record);
                continue;
            }
            for (std::size_t at = 0; at < record.cells.size(); ++at) {
                std::string name = normalise(record.cells[at].text);
                std::ranges::replace(name, ' ', '_');
                columns_.emplace(name, at);
            }
            if (!columns_.contains("decision") ||
                !(columns_.contains("id") || columns_.contains("key")))
                columns_.clear();
        }
        return !columns_.empty();
    }

    std::map<std::string, std::size_t> columns_;
    std::vector<Record> records_;
};

/// The data's own spelling of an intent that was typed.
std::string resolveIntent(const std::string& typed, const std::vector<std::string>& intents) {
    if (std::ranges::binary_search(intents, typed)) return typed;
    if (normalise(typed).starts_with(newIntentPrefix))
        return std::string(trimmed(typed.substr(newIntentPrefix.size())));
    const auto found = std::ranges::find(intents, normalise(typed), normalise);
    if (found != intents.end()) return *found;
    std::vector<std::string> choices = intents;
    choices.insert(choices.end(), {"keep", "remove", "skip"});
    throw InputError(std::format(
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

struct Answer {
    std::string decision;
    std::string intent;
    std::string newText;
};

/// `shown` is the row as it was exported.
std::optional<Decision> decisionOf(const Answer& answer, const Example& shown,
                                   const std::vector<std::string>& intents) {
    const std::string word = normalise(answer.decision);
    // Typing over the intent is the obvious way to relabel, so it counts.
    const bool typedOver = !answer.intent.empty() &&
                           normalise(answer.intent) != normalise(shown.intent) &&
                           !isSameNumber(answer.intent, shown.intent);
    if (word == "skip" || (word.empty() && !typedOver && answer.newText.empty()))
        return std::nullopt;
    if (word == "remove") return Decision::remove(shown);

    Example row = shown;
    if (typedOver) row.intent = resolveIntent(answer.intent, intents);
    if (word == "relabel" && !typedOver)
        throw InputError("Write the new intent in place of 'relabel'.");
    if (word == "edit" && answer.newText.empty())
        throw InputError("Write the edited text under new_text.");
    if (!word.empty() && word != "relabel" && word != "edit") {
        const std::string decided =
            word == "keep" ? shown.intent : resolveIntent(answer.decision, intents);
        if (typedOver && decided != row.intent) {
            throw InputError(std::format(
                "The decision says {}, but the intent was changed to {}. Make them agree.",
                answer.decision, row.intent));
        }
        row.intent = decided;
    }
    if (!answer.newText.empty()) rewrite(row, answer.newText);
    if (row.text != shown.text || row.slots != shown.slots) return Decision::edit(row);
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

/// A version's rows by id and by key.
struct RowFinder {
    explicit RowFinder(const Dataset& dataset) {
        for (const Example& row : dataset.examples)
            rows.insert({{row.id, &row}, {keyOf(row), &row}});
    }

    [[nodiscard]] const Example* find(const std::string& name) const {
        return rows.contains(name) ? rows.at(name) : nullptr;
    }

    std::unordered_map<std::string, const Example*> rows;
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
          versionOf_(versionOf) {
        intents_.insert(intents_.end(), otherIntents.begin(), otherIntents.end());
        std::ranges::sort(intents_);
    }

    /// Adds to `warning` what the reviewer should know about this record.
    std::optional<Decision> read(const Record& record, std::string& warning) {
        const auto cell = [&](const char* column) { return table_.cell(record, column); };
        const std::string name = cell("key").empty() ? cell("id") : cell("key");
        if (name.empty()) {  // A line that the reviewer added.
            Example added{
                .intent = resolveIntent(cell("intent").empty() ? cell("decision") : cell("intent"),
                                        intents_)};
            rewrite(added, cell("new_text").empty() ? cell("text") : cell("new_text"));
            return Decision::add(added);
        }
        const Example* shown = exportedFrom(cell("version")).find(name);
        if (shown == nullptr)
            throw InputError(
                std::format("{} has no row '{}'. Leave the id and key columns as they were.",
                            latest_.ref.name, cell("id")));
        const bool isProposal = shown->intent.empty();
        const Example seen =
            isProposal ? asProposed(*shown, cell("model_says"), cell("text")) : *shown;
        std::optional<Decision> decision =
            decisionOf({cell("decision"), cell("intent"), cell("new_text")}, seen, intents_);
        // Only an edit stores both the intent and the slots that were confirmed.
        if (decision && isProposal && decision->action != Decision::Action::Remove) {
            if (decision->intent.empty())
                throw InputError("This row has no label to keep. Write its intent under decision.");
            decision->action = Decision::Action::Edit;
        }

        if (!cell("text").empty() && cell("new_text").empty() &&
            normalise(cell("text")) != normalise(withSlotsMarked(seen.text, seen.slots))) {
            warning =
                "The text differs from the one exported, and was not taken. To edit it, use "
                "new_text.";
        }
        const Example* current = now_.find(name);
        if (decision && (current == nullptr || current->text != shown->text ||
                         current->intent != shown->intent || current->slots != shown->slots)) {
            warning =
                std::format("The row has changed since it was exported, so '{}' was not applied.",
                            describe(*decision));
            return std::nullopt;
        }
        return decision;
    }

private:
    const RowFinder& exportedFrom(const std::string& version) {
        if (version.empty()) return now_;
        const DatasetRef ref = DatasetRef::parse(version);
        if (normalise(ref.name) != normalise(latest_.ref.name)) {
            throw InputError(std::format("This row was exported from {}, not from {}.", version,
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
    const std::function<DatasetPtr(const DatasetRef&)>& versionOf_;
    std::map<int, std::pair<DatasetPtr, RowFinder>> versions_;
};

}  // namespace

SheetPart SheetPart::parse(std::string_view text) {
    SheetPart part{0, 0};
    const char* end = text.data() + text.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` gives the size.
    const char* slash = std::from_chars(text.data(), end, part.number).ptr;
    if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, part.of).ptr != end ||
        part.number < 1 || part.number > part.of) {
        throw InputError(
            std::format("'{}' is not a part. Write 1/3 for the first of three.", text));
    }
    return part;
}

std::size_t writeSheet(const std::filesystem::path& file, const Dataset& dataset,
                       std::span<const ReviewItem> queue, SheetPart part) {
    std::size_t written = 0;
    writeFile(file, [&](std::ostream& output) {
        output << "\xef\xbb\xbf";  // Without the mark, Excel reads UTF-8 as Windows-1252.
        writeRecord(output, {"id", "text", "intent", "model_says", "confidence", "triggers",
                             "decision", "new_text", "reviewer", "split", "version", "key"});
        for (std::size_t at = part.number - 1; at < queue.size(); at += part.of, ++written) {
            const ReviewItem& item = queue[at];
            const Example& row = dataset.examples[item.row];
            std::vector<std::string> triggers;
            triggers.reserve(item.triggers.size());
            for (const Span span : item.triggers) triggers.emplace_back(span.of(row.text));
            writeRecord(
                output,
                {row.id, withSlotsMarked(row.text, row.slots), row.intent, item.opinion.intent,
                 item.opinion.confidence > 0 ? std::format("{:.0f}%", 100 * item.opinion.confidence)
                                             : "",
                 joined(triggers, " "), "", "", "", std::string(nameOf(row.split)),
                 dataset.ref.toString(), keyOf(row)});
        }
    });
    return written;
}

std::vector<Decision> readSheet(const std::filesystem::path& file, const Dataset& latest,
                                const std::function<DatasetPtr(const DatasetRef&)>& versionOf,
                                const Task& task, const std::vector<std::string>& otherIntents) {
    const SheetTable table(readTextFile(file, {}, task));
    SheetReader reader(table, latest, versionOf, otherIntents);
    std::vector<Decision> decisions;
    for (const Record& record : table.records()) {
        std::string warning;
        try {
            if (std::optional<Decision> decision = reader.read(record, warning)) {
                validate(*decision);
                decision->who = table.cell(record, "reviewer");
                if (decision->who.empty()) decision->who = file.filename().string();
                decisions.push_back(std::move(*decision));
            }
        } catch (const InputError& error) {
            throw InputError(file, record.line, error.what());
        }
        if (!warning.empty())
            task.warn(std::format("{}, line {}: {}", file.string(), record.line, warning));
    }
    return decisions;
}

}  // namespace tailscope
