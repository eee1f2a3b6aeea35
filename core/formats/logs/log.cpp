#include "core/formats/logs/log.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <simdjson.h>

#include "core/base/wording.h"
#include "core/formats/logs/log_layout.h"
#include "core/formats/tabular/table_layout.h"
#include "core/io/bad_row.h"
#include "core/io/file_tree.h"
#include "core/io/json/json_text.h"
#include "core/io/limits.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"
#include "core/io/read_warnings.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;
using Kind = LogLayout::Kind;

/// Concatenated files may have a byte-order mark at the start of any line.
std::string_view withoutMark(std::string_view text) {
    return text.substr(text.starts_with("\ufeff") ? 3 : 0);
}

class LogReader {
public:
    LogReader(TextStream& stream, const ReadOptions& options, Log& log)
        : stream_(stream),
          options_(options),
          layout_(findLogLayout(stream.block(), options)),
          log_(log),
          trafficBefore_(log.traffic) {
        if (parser_.allocate(1 << 12, limits::nesting + 1) != simdjson::SUCCESS)
            throw std::bad_alloc();
    }

    void read(const Task& task) {
        const fs::path& path = stream_.block().path;
        if (layout_.kind == Kind::CountedLines ||
            (layout_.kind == Kind::Table && layout_.headerLine == 0)) {
            note("there is no header; the numbers were read as counts.");
        }
        try {
            std::size_t unread = 0;
            do {
                task.advance("Counting " + path.filename().string(), stream_.fraction());
                unread = layout_.kind == Kind::Table ? readRecords() : readLines();
            } while (stream_.advance(unread));
        } catch (const BadRow& problem) {
            throw InputError(path, line_, problem.what());
        }
        if (log_.traffic == trafficBefore_ && !keys_.empty() && !layout_.columns.text) {
            throw InputError(
                path, line_,
                fmt::format("no row has a text; this one has {}. Name the key with --text-column.",
                            listed(keys_)));
        }
        notes_.tell(task);
    }

private:
    /// This and `readRecords` return the offset of the text that is carried over to the next block.
    std::size_t readLines() {
        const TextFile& block = stream_.block();
        LineReader lines(block.text);
        while (const auto next = lines.next()) {
            line_ = block.linesBefore + lines.number();
            const std::string_view line = withoutMark(*next);
            if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
            if (layout_.kind == Kind::Lines) {
                add(line);
            } else if (layout_.kind == Kind::Json) {
                readJson(line);
            } else if (const auto parts = splitCountedLine(line)) {
                add(parts->second, parts->first);
            } else {
                throw BadRow("the line does not start with a count, as those above do. Add one.");
            }
        }
        return block.text.size();
    }

    std::size_t readRecords() {
        const TextFile& block = stream_.block();
        DelimitedReader reader(block, layout_.separator);
        for (Record record;; readRecord(record)) {
            const std::size_t start = reader.offset();
            try {
                if (!reader.next(record)) return block.text.size();
            } catch (const InputError&) {
                // A quoted cell may go on in the next block.
                if (stream_.isLastBlock() || block.text.size() - start > 8 * limits::textCharacters)
                    throw;
                return start;
            }
        }
    }

    void readRecord(const Record& record) {
        line_ = record.line;
        const std::vector<Cell>& cells = record.cells;
        const LogColumns& columns = layout_.columns;
        const auto cell = [&cells](std::optional<std::size_t> column) {
            return column && *column < cells.size() ? withoutMark(cells[*column].text) : "";
        };
        const auto content = [](const Cell& each) { return trimmed(withoutMark(each.text)); };
        if (line_ == layout_.headerLine || (line_ == 1 && declaredSeparator(stream_.block().text)))
            return;
        if (line_ < layout_.headerLine) {
            note("a title above the table was skipped.");
        } else if (layout_.names.size() > 1 &&
                   std::ranges::equal(cells, layout_.names, {}, content)) {
            note("a repeat of the header was skipped.");
        } else if (layout_.names.size() > 1 && cells.size() == 1 &&
                   cells[0].text.starts_with('#')) {
            note("a comment was skipped.");
        } else if (isTotal(cell(0), cell(columns.text), cell(columns.count))) {
            note("the total was skipped.");
        } else {
            checkWidth(cells);
            add(cell(columns.text), cell(columns.count), cell(columns.intent));
        }
    }

    /// "Total" can be a real utterance, so the row is a total only if its text is empty or its
    /// count is the sum of the rows above.
    [[nodiscard]] bool isTotal(std::string_view first, std::string_view text,
                               std::string_view count) const {
        if (first.find_first_of("TtGg") != 0 || first.size() > 12) return false;  // For speed.
        const std::string word = normalise(first);
        if (word != "total" && word != "grand total") return false;
        return trimmed(text).empty() ||
               parseAmount(count) == static_cast<double>(log_.traffic - trafficBefore_);
    }

    void checkWidth(const std::vector<Cell>& cells) const {
        const std::size_t width = layout_.names.size();
        const auto isBlank = [](const Cell& cell) { return trimmed(cell.text).empty(); };
        const bool fits =
            cells.size() > width
                ? std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(width), cells.end(),
                              isBlank)
                : cells.size() > std::max(layout_.columns.text, layout_.columns.count);
        if (fits) return;
        refuseRowWidth(cells.size(), width,
                       "Put a text that holds the separator or a line break in double quotes.");
    }

    /// Builds no tree, which would take most of a log's time.
    void readJson(std::string_view line) {
        simdjson::dom::object row;
        // simdjson reads a little past its input, so only the last lines of a block need a copy.
        const std::string& block = stream_.block().text;
        const bool needsCopy =
            line.data() - block.data() + line.size() + simdjson::SIMDJSON_PADDING > block.size();
        if (parser_.parse(line.data(), line.size(), needsCopy).get(row) != simdjson::SUCCESS) {
            // This throws for bad syntax, and rounds an integer that is beyond 64 bits.
            const Json checked = parseJson(line);
            if (!checked.is_object()) refuseNonObject();
            row = parser_.parse(checked.dump()).get_object().value();
        }
        values_.clear();
        bool hasSameKeys = row.size() == keys_.size();
        for (const auto [key, value] : row) {
            hasSameKeys = hasSameKeys && key == keys_[values_.size()];
            values_.push_back(value);
        }
        // simdjson accepts a repeated key and a NUL, which `parseJson` refuses.
        if (!hasSameKeys || line.find("\\u0000") < line.size()) parseJson(line);
        if (!hasSameKeys) {
            keys_.clear();
            for (const auto member : row) keys_.emplace_back(member.key);
            layout_.columns = logColumnsOf(keys_, options_);
        }
        std::array<std::string, 3> numbers;
        add(valueAt(layout_.columns.text, numbers[0]), valueAt(layout_.columns.count, numbers[1]),
            valueAt(layout_.columns.intent, numbers[2], true));
    }

    /// A number is written into `digits`, to which the result then refers.
    std::string_view valueAt(std::optional<std::size_t> column, std::string& digits,
                             bool isPrediction = false) const {
        if (!column) return {};
        simdjson::dom::element value = values_[*column];
        // Rasa logs the intent as an object with a name.
        if (isPrediction && value["name"].error() == simdjson::SUCCESS)
            value = value["name"].value();
        if (value.is_string()) return value.get_string().value();
        if (value.is_number()) return digits = simdjson::minify(value);
        if (value.is_null() || isPrediction) return {};
        refuseNonScalar(keys_[*column], simdjson::minify(value));
    }

    void add(std::string_view text, std::string_view count = {}, std::string_view intent = {}) {
        checkLength(text);
        std::string key = normalise(text);
        if (key.empty()) {
            note("a row with no text was skipped.");
            return;
        }
        const std::int64_t times = trimmed(count).empty() ? 1 : parseCount(count);
        if ((log_.traffic += times) > limits::count) {
            throw BadRow(
                fmt::format("the counts add up to more than {}, which is the limit. Check that the "
                            "column holds counts.",
                            withCommas(limits::count)));
        }
        auto& [normalised, utterance] = *log_.utterances.try_emplace(std::move(key)).first;
        if (utterance.count == 0 && text != normalised) utterance.spelling = trimmed(text);
        utterance.count += times;
        if (!trimmed(intent).empty()) utterance.intent = trimmed(intent);
    }

    void note(std::string_view message) {
        notes_.add(stream_.block().path.native(), line_, message);
    }

    TextStream& stream_;
    const ReadOptions& options_;
    LogLayout layout_;
    Log& log_;
    std::int64_t trafficBefore_;
    std::vector<std::string> keys_;  ///< The keys of the previous JSON row.
    simdjson::dom::parser parser_;
    std::vector<simdjson::dom::element> values_;
    std::size_t line_ = 1;
    ReadWarnings notes_;
};

}  // namespace

double Log::largestShare() const {
    std::int64_t largest = 0;
    for (const auto& [text, utterance] : utterances) largest = std::max(largest, utterance.count);
    return static_cast<double>(largest) / static_cast<double>(traffic);
}

Log countLog(const std::vector<fs::path>& paths, const ReadOptions& options, const Task& task,
             std::size_t blockBytes) {
    if (paths.empty()) throw InputError("Name a log to read.");
    Log log;
    const double share = 1 / static_cast<double>(paths.size());
    double done = 0;
    for (const fs::path& path : paths) {
        TextStream stream(path, options.encoding, task, blockBytes);
        LogReader(stream, options, log).read(task.part(done, done + share));
        done += share;
    }
    if (log.traffic == 0) {
        throw InputError(fmt::format("{} has no utterances. Name a log with one on each line.",
                                     paths.front().string()));
    }
    if (log.traffic == std::ssize(log.utterances)) {
        task.warn(
            fmt::format("No utterance of {} repeats, so head and tail differ only by chance. If it "
                        "has counts, call their column 'count'. "
                        "If its lines hold times or ids, make it a table with a header.",
                        paths.front().string()));
    }
    return log;
}

bool isPlainlyLog(const fs::path& path, const ReadOptions& options) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || !options.intentColumn.empty()) return false;
    try {
        const TextStream stream(path, options.encoding, {});
        const LogLayout layout = findLogLayout(stream.block(), options);
        if (layout.kind == Kind::Table)
            return layout.headerLine > 0 && layout.names.size() == 2 && layout.columns.count;
        // With another extension, plain lines are more likely a table without a header.
        const std::string extension = extensionOf(stream.name());
        return layout.kind != Kind::Json && (extension == ".log" || extension == ".txt") &&
               !findTableLayout(stream.block(), anySeparator, options);
    } catch (const InputError&) {
        return false;  // The ordinary readers say what is wrong with it.
    }
}

}  // namespace tailscope
