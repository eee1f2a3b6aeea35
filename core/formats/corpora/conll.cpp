// One token and its tag a line, an empty line after each utterance, and `# key = value` above it.

#include <algorithm>
#include <ostream>

#include <nlohmann/json.hpp>

#include "core/formats/bio.h"
#include "core/formats/dropped_fields.h"
#include "core/formats/format.h"
#include "core/formats/native/json_rows.h"
#include "core/formats/native/native.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/limits.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

constexpr std::size_t npos = std::string_view::npos;
/// CoNLL-2003 has this between utterances. Inside an utterance it is an ordinary token.
constexpr std::string_view documentMark = "-DOCSTART-";
/// The comment with a JSON object of the fields that plain comments and tags cannot hold.
constexpr const char* conllJsonKey = "tailscope";
using Words = std::vector<std::string_view>;

/// Splits at tabs if the line has any, since a token may then contain a space.
Words columnsOf(std::string_view line) {
    const char separator = line.find('\t') == npos ? ' ' : '\t';
    Words columns;
    while (!line.empty()) {
        const std::string_view column = line.substr(0, line.find(separator));
        line.remove_prefix(std::min(line.size(), column.size() + 1));
        if (!trimmed(column).empty()) columns.push_back(trimmed(column));
    }
    return columns;
}

bool endsInTag(std::string_view line) {
    const std::size_t tab = line.rfind('\t');
    const std::size_t gap = tab == npos ? line.rfind(' ') : tab;
    return gap != npos && isTag(trimmed(line.substr(gap + 1)));
}

/// `#` and `#hashtag` can be tokens, while `# text = plan O` is a comment that ends in a tag.
bool isComment(std::string_view line) {
    if (!line.starts_with('#')) return false;
    return (line.starts_with("# ") && line.find('=') != npos) || !endsInTag(line);
}

/// The layout of a file, as inferred from its first lines.
struct Sample {
    std::size_t tagged = 0;
    std::size_t others = 0;
    bool startsTagged = false;
    bool hasOurComments = false;
    bool isNumbered = true;  ///< The first column counts the tokens.
    /// As in xSID, the third of four columns is the same throughout an utterance.
    bool hasIntentColumn = true;
};

Sample sampleOf(std::string_view text) {
    Sample sample;
    LineReader lines(text);
    Words before;
    for (auto line = lines.next(); line && sample.tagged + sample.others < 500;
         line = lines.next()) {
        const std::string_view content = trimmed(line->substr(0, limits::textCharacters));
        if (content.empty() || isComment(content) ||
            (!sample.hasOurComments && content.starts_with(documentMark))) {
            sample.hasOurComments |=
                content.starts_with("# text =") || content.starts_with("# intent =");
            before.clear();
        } else if (endsInTag(content)) {
            const Words columns = columnsOf(content);
            sample.startsTagged |= sample.others == 0;
            ++sample.tagged;
            sample.isNumbered &= columns.size() > 2 && isDigits(columns[0]) &&
                                 (!before.empty() || columns[0] == "1" || columns[0] == "0");
            sample.hasIntentColumn &=
                columns.size() == 4 && (before.size() != 4 || before[2] == columns[2]);
            before = columns;
        } else {
            ++sample.others;
        }
    }
    sample.hasIntentColumn &= sample.isNumbered;
    return sample;
}

class Reader {
public:
    Reader(const TextFile& file, Collector& rows)
        : file_(file), rows_(rows), reader_(rows), sample_(sampleOf(file.text)) {}

    void read() {
        rows_.expect(file_, 10);
        rows_.expectSlots();
        LineReader lines(file_.text);
        while (const auto line = lines.next()) {
            const std::string_view content = trimmed(*line);
            const bool isInRow = !tokens_.empty() || comments_.contains("text");
            const bool endsRow = content.empty() || (!isInRow && content.starts_with(documentMark));
            const bool isKeyed = !endsRow && isComment(content) && content.find('=') != npos;
            if (!tokens_.empty() && (endsRow || (isKeyed && content.starts_with("# text"))))
                finishRow();
            if (endsRow) continue;
            rows_.moveTo(file_, lines.number());
            if (firstLine_ == 0) firstLine_ = lines.number();
            bytes_ += content.size();
            checkRowSize(bytes_);
            if (isComment(content)) {
                readComment(trimmed(content.substr(1)));
            } else {
                readToken(content);
            }
        }
        if (!tokens_.empty()) finishRow();
        if (comments_.contains("text"))
            throw BadRow("the last utterance has no tokens. Add them, or remove its comments.");
        checkChosenColumns(rows_.report(), rows_.options(), "comment");
    }

private:
    void readComment(std::string_view comment) {
        const std::size_t mark = comment.find_first_of("=:");
        const std::string key(trimmed(comment.substr(0, mark)));
        if (mark == npos || key.empty() || key.find(' ') != npos) {
            rows_.note("a comment that is not 'key = value' was skipped.");
            return;
        }
        const std::string value(trimmed(comment.substr(mark + 1)));
        if (key == "slots") return;  // xSID repeats the tags here.
        if (key == conllJsonKey) {
            exact_ = parseJson(value);
            if (!exact_.is_object()) throw BadRow("this comment is not a JSON object. Remove it.");
            return;
        }
        // Sentence numbers start again in each file, so they cannot be ids.
        Json& place = key == "id" && isDigits(value) ? others_ : comments_;
        if (place.size() == limits::columns ||
            !place.emplace(foldCase(key) == "text" ? "text" : key, value).second) {
            throw BadRow(
                shown(key) +
                " is given twice for one utterance. Remove one, or add the tokens between them.");
        }
    }

    void readToken(std::string_view line) {
        const Words columns = columnsOf(line);
        if (!lastWord_.empty()) {
            throw BadRow("the line above has no tag. Write a token and its tag on each line.");
        }
        if (columns.size() == 1 && !tokens_.empty() && !isTag(line) &&
            !comments_.contains("intent")) {
            lastWord_ = line;
            return;
        }
        if (!endsInTag(line) || columns.size() < (sample_.isNumbered ? 3 : 2)) {
            if (rows_.report().rows > 0 || !tokens_.empty() || !comments_.empty()) {
                throw BadRow(shown(line) +
                             " is not a token and a tag. End the line in O, B-LABEL or I-LABEL.");
            }
            rows_.note("a header or title above the tokens was skipped.");
            firstLine_ = 0;
            return;
        }
        const std::size_t token = sample_.isNumbered ? 1 : 0;
        tokens_.push_back(columns[token]);
        tags_.push_back(columns.back());
        if (sample_.hasIntentColumn && columns.size() == 4) {
            intent_ = columns[2];
        } else if (columns.size() > token + 2) {
            rows_.note("the columns between the token and its tag were left out.");
        }
    }

    void finishRow() {
        rows_.moveTo(file_, firstLine_);
        if (!lastWord_.empty()) intent_ = lastWord_;
        if (!intent_.empty()) comments_.emplace("intent", std::string(intent_));
        if (!exact_.is_null()) comments_.update(exact_);
        const std::string given = stringMemberOf(comments_, "text");
        std::string text = given;
        const std::vector<Span> spans = fitText(text, tokens_);
        if (!given.empty() && given != text) {
            rows_.note(refittedText);
            others_["original_text"] = given;
            comments_.erase("slots");
        }
        comments_["text"] = text;
        const bool hasExactSlots = comments_.contains("slots");
        Row row = reader_.read(comments_, std::move(others_));
        if (row.example.text != text)
            throw BadRow("the text of CoNLL is its tokens. Leave out --text-column.");
        if (!hasExactSlots) row.example.slots = slotsFromTags(spans, tags_);
        rows_.add(std::move(row));
        comments_ = Json::object();
        others_ = exact_ = nullptr;
        tokens_.clear();
        tags_.clear();
        intent_ = lastWord_ = {};
        firstLine_ = bytes_ = 0;
    }

    const TextFile& file_;
    Collector& rows_;
    JsonRowReader reader_;
    Sample sample_;

    // The utterance that is being read.
    Json comments_ = Json::object();
    Json others_;
    Json exact_;
    Words tokens_;
    Words tags_;
    std::string_view intent_;
    std::string_view lastWord_;  ///< A line of one word after the tokens, which is their intent.
    std::size_t firstLine_ = 0;
    std::size_t bytes_ = 0;
};

bool detectConll(const Sniffer& input) {
    const std::string_view text = input.file.text;
    if (trimmed(text.substr(0, 16)).starts_with("{\"")) return false;
    const Sample sample = sampleOf(text);
    if (sample.tagged == 0 || sample.tagged < sample.others) return false;
    // A table's last column may hold tags too.
    return sample.startsTagged || sample.hasOurComments || !input.isClearlyTable();
}

void readConll(const TextFile& file, Collector& rows) {
    Reader(file, rows).read();
}

/// Whether the value survives as a comment, both in this reader and in Python's splitlines().
bool fitsComment(std::string_view value) {
    for (std::size_t offset = 0; offset < value.size();) {
        if (breaksLine(nextCodePoint(value, offset))) return false;
    }
    return trimmed(value).size() == value.size();
}

/// The comments that are read back as this `extra`, in its order; empty if there are none.
std::string commentsOfExtra(const std::string& extra) {
    if (extra.empty()) return {};
    const JsonDocument json(extra, JsonScope::OneValue);
    const JsonView object = json.root();
    if (!object.isObject()) return {};
    std::string comments;
    for (const auto& [key, member] : object.members()) {
        if (!member.isString() || key.empty() || key == conllJsonKey) return {};
        const std::string value = member.text();
        const bool isNumber = key == "id" && isDigits(value) && comments.empty();
        const bool isFree =
            fieldsOf({key}, {.predictions = true})[0] == Field::Other &&
            !columnCalled({key},
                          "annotutt tags slottags nertags biotags iobtags bio iob ner labels");
        if ((!isNumber && !isFree) || key.find_first_of(" =:") != std::string::npos ||
            !fitsComment(key) || !fitsComment(value))
            return {};
        comments.append("# ").append(key).append(" = ").append(value) += '\n';
    }
    return comments;
}

std::string blockOf(const Example& example) {
    std::string block = commentsOfExtra(example.extra);
    std::string exact;
    const auto startExact = [&exact](std::string_view key) -> std::string& {
        return exact.append(exact.empty() ? "{\"" : ", \"").append(key).append("\": ");
    };
    if (block.empty() && !example.extra.empty()) appendExtra(startExact("extra"), example.extra);
    const auto add = [&](std::string_view key, std::string_view value) {
        if (value.empty()) return;
        const bool fits = fitsComment(value) && (key != "id" || !isDigits(value));
        if (!fits) appendJsonString(startExact(key), value);
        if (!fits && key != "text" && key != "intent") return;
        block.append("# ").append(key).append(" = ").append(fits ? std::string(value)
                                                                 : joinWords(value, ' ')) += '\n';
    };
    if (hasOwnId(example)) add("id", example.id);
    add("text", example.text);
    add("intent", example.intent);
    add("split", nameOf(example.split));
    if (example.count != 1) add("count", std::to_string(example.count));
    add("segment", nameOf(example.segment));
    add("program", example.program);
    if (!example.context.empty()) appendContext(startExact("context"), example);

    TaggedTokens tagged = tagsFromSlots(example.text, example.slots);
    for (std::string& tag : tagged.tags) tag = joinWords(tag, '_');
    const std::vector<std::string_view> tags(tagged.tags.begin(), tagged.tags.end());
    if (slotsFromTags(tagged.tokens, tags) != example.slots)
        appendSlots(startExact("slots"), example);
    if (!exact.empty())
        block.append("# ").append(conllJsonKey).append(" = ").append(exact) += "}\n";
    for (std::size_t at = 0; at < tags.size(); ++at) {
        block.append(tagged.tokens[at].of(example.text)).append("\t").append(tags[at]) += '\n';
    }
    return block + '\n';
}

void writeConll(const ExampleList& examples, std::ostream& output, const Task& task) {
    writeEach(examples, task, [&output](const Example& example) { output << blockOf(example); });
}

}  // namespace

Format conllFormat() {
    return {.info = {"conll", "CoNLL", ".conll", true},
            .isDialect = true,
            .detect = detectConll,
            .read = readConll,
            .write = writeConll};
}

}  // namespace tailscope
