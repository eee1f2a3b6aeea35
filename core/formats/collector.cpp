#include "core/formats/collector.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>
#include <utility>

#include "core/base/wording.h"
#include "core/data/intent_set.h"
#include "core/formats/unread_table.h"
#include "core/io/bad_row.h"
#include "core/io/lines.h"

namespace tailscope {

Collector::Collector(FileTree& files, ReadOptions options, Task task, std::size_t sources)
    : files_(files), options_(std::move(options)), task_(std::move(task)), sources_(sources) {
    checkFieldNames(options_);
}

void Collector::read(const std::filesystem::path& path, std::string_view format, Split split,
                     const std::function<void()>& reader) {
    result_.sources.push_back({.path = path, .format = std::string(format)});
    split_ = split;
    moves_ = 0;
    try {
        reader();
    } catch (const BadRow& problem) {
        throw UnreadTable({file_, line_, problem.what()}, report().columns);
    }
    notes_.tell(task_);
}

void Collector::expect(const TextFile& file, std::size_t linesPerRow) {
    result_.sources.back().encoding = file.encoding;
    expectedLines_ = countLineEnds(file.text) + 1;
    // Reserving avoids a second copy of the rows while the vector grows. The caps keep a file of
    // empty lines from reserving too much.
    std::vector<Example>& examples = result_.examples;
    const std::size_t needed =
        examples.size() +
        std::min<std::size_t>({expectedLines_ / linesPerRow, file.text.size() / 24, 1 << 21});
    if (needed > examples.capacity()) examples.reserve(std::max(needed, examples.size() * 3 / 2));
}

void Collector::moveTo(const TextFile& file, std::size_t line) {
    file_ = file.path.native();
    line_ = line;
    if (moves_++ % 4096 != 0) return;
    const double done = static_cast<double>(result_.sources.size() - 1) +
                        static_cast<double>(line) / static_cast<double>(expectedLines_);
    task_.advance("Reading " + result_.sources.back().path.filename().string(),
                  std::min(1.0, done / static_cast<double>(sources_)));
}

std::string Collector::choosePart(std::string_view noun, const std::vector<std::string>& parts,
                                  const std::string& usual) {
    std::string part = usual;
    if (!options_.part.empty() && !parts.empty()) {
        const auto found = std::ranges::find(parts, foldCase(options_.part), foldCase);
        if (found == parts.end()) {
            throw InputError(report().path.string() + ": " +
                             unknownChoice(noun, options_.part, parts));
        }
        part = *found;
    }
    if (parts.size() > 1) {
        report().parts = parts;
        report().part = part;
    }
    return part;
}

void Collector::add(Row row) {
    Example& example = row.example;
    example.split = options_.split.value_or(row.split.value_or(split_));
    if (row.split && row.split != example.split) {
        note(fmt::format("the row's own split was replaced by {}, as asked.",
                         nameOf(example.split)));
    }
    check(example);
    cleanLabels(example);
    // Rasa's files are edited in place, and its domain has the names as they are written.
    if (!report().format.starts_with("rasa")) example.intent = sortedSet(example.intent);
    if (std::ranges::any_of(example.slots, [](const Slot& slot) { return slot.label.empty(); }))
        throw BadRow("a slot's type has no visible character. Give it a name.");
    append(std::move(row), false);
}

void Collector::addByPosition(Row row) {
    row.example.split = options_.split.value_or(split_);
    append(std::move(row), true);
}

void Collector::append(Row row, bool byPosition) {
    if (!result_.examples.empty() && result_.byPosition != byPosition) {
        throw BadRow(
            "predictions that are matched by position cannot be mixed with ones that have ids or "
            "texts. "
            "Name one of the files.");
    }
    result_.byPosition = byPosition;
    result_.examples.push_back(std::move(row.example));
    if (!result_.examples.back().slots.empty()) expectSlots();
    if (options_.predictions) {
        result_.confidences.push_back(row.confidence);
        result_.declined.push_back(row.declined);
    }
    lines_.push_back(static_cast<std::uint32_t>(line_));
    ++result_.sources.back().rows;
}

void Collector::check(const Example& example) const {
    const bool goesById = options_.predictions && example.text.empty() && !example.id.empty();
    if (!goesById && trimmed(example.text).empty()) {
        throw BadRow("the text is empty. Fill it in, or remove the row.");
    }
    checkLength(example.text);
    for (const Slot& slot : example.slots) {
        if (slot.span.begin < slot.span.end) continue;
        throw BadRow(
            fmt::format("the slot {} is empty. Give it words, or remove it.", shown(slot.label)));
    }
    if (!options_.predictions && example.segment == Segment::Original &&
        example.split != Split::Test) {
        throw BadRow(fmt::format(
            "the segment is original, which only test rows can be, but the split is {}. Change "
            "one of them.",
            nameOf(example.split)));
    }
}

void Collector::note(std::string_view message) {
    notes_.add(file_, line_, message);
}

ReadResult Collector::finish() {
    refuseRepeatedIds();
    keepLines();
    return std::move(result_);
}

void Collector::keepLines() {
    constexpr std::size_t mostStretches = 200;
    std::vector<SourceLines>& all = result_.lines;
    if (std::ranges::all_of(result_.examples, &std::string::empty, &Example::extra)) return;
    std::size_t row = 0;
    for (const SourceReport& source : result_.sources) {
        for (std::size_t at = 0; at < source.rows; ++at, ++row) {
            if (at == 0 || lines_[row] != lines_[row - 1] + 1) {
                if (all.size() == mostStretches) return;
                all.push_back({source.path.filename().string(), lines_[row], row});
            }
            all.back().add(result_.examples[row]);
        }
    }
}

void Collector::refuseRepeatedIds() const {
    const std::vector<Example>& examples = result_.examples;
    std::unordered_map<std::string_view, std::size_t> rows;
    for (std::size_t row = 0; row < examples.size(); ++row) {
        if (examples[row].id.empty()) continue;
        if (rows.empty()) rows.reserve(examples.size());
        if (row % 4096 == 0) task_.throwIfStopped();
        const auto [first, isNew] = rows.emplace(examples[row].id, row);
        if (isNew) continue;
        const std::filesystem::path& other = sourceOf(first->second);
        throw InputError(
            sourceOf(row), lines_[row],
            fmt::format("the id {} is also on line {}{}. Give each row its own, or leave the ids "
                        "out, as --column id= does.",
                        shown(first->first), lines_[first->second],
                        other == sourceOf(row) ? "" : " of " + other.string()));
    }
}

const std::filesystem::path& Collector::sourceOf(std::size_t row) const {
    auto source = result_.sources.begin();
    for (; row >= source->rows; ++source) row -= source->rows;
    return source->path;
}

}  // namespace tailscope
