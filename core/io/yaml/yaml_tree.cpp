#include "core/io/yaml/yaml_tree.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

using Kind = YamlNode::Kind;

/// The bytes that anchors and aliases may copy, in addition to four times the file's size.
constexpr std::size_t copiedBytes = 20'000'000;

/// The parser keeps everything between a pair of brackets in memory, at about 400 bytes a value.
constexpr std::size_t inlineValues = 1'000'000;

/// Counts the brackets and commas that are YAML syntax, and not part of a string.
struct BracketCount {
    std::size_t depth = 0;
    std::size_t values = 0;

    void add(std::string_view line) {
        bool startsValue = true;
        for (std::size_t at = 0; at < line.size() && depth <= limits::nesting; ++at) {
            const char byte = line[at];
            if (byte == ' ' || byte == '\t') continue;
            if (byte == '#' && (at == 0 || line[at - 1] == ' ')) return;
            if (startsValue && (byte == '&' || byte == '!')) {
                at = std::min(line.find(' ', at), line.size());
                continue;
            }
            if (startsValue && (byte == '"' || byte == '\'')) {
                for (++at; at < line.size() && line[at] != byte; ++at) {
                    if (byte == '"' && line[at] == '\\') ++at;
                }
            } else if ((byte == '[' || byte == '{') && (startsValue || depth > 0)) {
                values = depth == 0 ? 0 : values;
                ++depth;
            } else if ((byte == ']' || byte == '}') && depth > 0) {
                --depth;
            } else if (byte == ',' && depth > 0) {
                ++values;
            }
            startsValue =
                std::string_view(depth > 0 ? ":,[{" : ":-?").find(byte) != std::string_view::npos;
        }
    }
};

bool opensBlockText(std::string_view line) {
    line = line.substr(0, line.find(" #"));
    const std::size_t last = line.find_last_not_of(" \t+-123456789");
    return last != std::string_view::npos && (line[last] == '|' || line[last] == '>') &&
           (last == 0 || line[last - 1] == ' ');
}

std::string yamlTooDeep() {
    return fmt::format("the YAML is nested more than {} deep, which is the limit.",
                       limits::nesting);
}

/// Returns the text to give to yaml-cpp. That parser does not know CR as a line end, accepts a
/// quote that never closes, and reads all that is in brackets before it checks any limit.
std::string prepareForParser(const TextFile& file) {
    std::string text;
    text.reserve(file.text.size() + 2);
    BracketCount brackets;
    std::size_t blockIndent = std::string_view::npos;
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        const auto refuse = [&](const std::string& problem) {
            throw InputError(file.path, lines.number(), problem);
        };
        // The parser would take this one for the end of the file.
        if (line->find('\x04') != std::string_view::npos)
            refuse("there is a control character (U+0004), which YAML does not allow. Remove it.");
        text.append(*line).append(1, '\n');
        const std::size_t indent = line->find_first_not_of(' ');
        if (indent == std::string_view::npos || indent > blockIndent) continue;
        brackets.add(*line);
        if (brackets.depth > limits::nesting) refuse(yamlTooDeep());
        if (brackets.values > inlineValues) {
            refuse(
                fmt::format("a pair of brackets holds more than {} values, which is the limit. "
                            "Write them as a list with dashes.",
                            withCommas(inlineValues)));
        }
        const bool opens = brackets.depth == 0 && (*line)[indent] != '#' && opensBlockText(*line);
        blockIndent = opens ? indent : std::string_view::npos;
    }
    // After a last line end, the parser would not notice a quote that is still open.
    return std::move(text) + '#';
}

class Builder final : public YAML::EventHandler {
public:
    Builder(const TextFile& file, std::string_view text, std::string_view listKey,
            const std::function<void(const YamlNode&)>& onItem)
        : file_(file), text_(text), listKey_(listKey), onItem_(onItem) {}

    void OnDocumentStart(const YAML::Mark& mark) override {
        line_ = mark.line + 1;
        if (mark.pos == documentStart_)
            refuse("this is not valid YAML. Remove the stray character.");
        documentStart_ = mark.pos;
        anchors_.clear();
    }

    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        YamlNode node = nodeAt(mark, Kind::Plain);
        // For a missing value, yaml-cpp gives the position of the next token, which may be a key.
        const std::string_view rest = from(mark).substr(0, 5);
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,:]}"));
        const bool isValue = !open_.empty() && open_.back().node.children.size() % 2 == 1;
        if ((word == "~" || foldCase(word) == "null") &&
            !(isValue && rest.substr(word.size()).starts_with(':'))) {
            node.text = word;
        }
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        line_ = mark.line + 1;
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) refuse("an alias is inside its own anchor. Write it out.");
        YamlNode node = copyOf(found->second, open_.size());
        node.line = line_;
        add(std::move(node), YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        YamlNode node = nodeAt(mark, tag == "?" ? Kind::Plain : Kind::Quoted);
        if (from(mark).starts_with('|')) node.kind = Kind::Literal;
        if (from(mark).starts_with('>')) node.kind = Kind::Folded;
        std::string_view rest = value;
        // yaml-cpp decodes the escapes \N and \_ to single Latin-1 bytes.
        while (node.kind == Kind::Quoted) {
            const auto bad = firstInvalidUtf8(rest);
            if (!bad) break;
            node.text.append(rest.substr(0, *bad)).append(1, '\xc2').append(1, rest[*bad]);
            rest.remove_prefix(*bad + 1);
        }
        node.text += rest;
        if (node.text.find('\0') != std::string::npos || firstInvalidUtf8(node.text))
            refuse("a string has an escape for NUL, or for no character. Remove it.");
        add(std::move(node), anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(nodeAt(mark, Kind::List), anchor, style);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(nodeAt(mark, Kind::Map), anchor, style);
    }

    void OnSequenceEnd() override { close(); }

    void OnMapEnd() override {
        const std::vector<YamlNode>& children = open_.back().node.children;
        if (children.size() > 2 * limits::columns) {
            refuse(fmt::format("a map has more than {} keys, which is the limit.",
                               withCommas(limits::columns)));
        }
        std::set<std::string_view> keys;
        for (std::size_t at = 0; at < children.size(); at += 2) {
            line_ = children[at].line;
            if (!children[at].isScalar()) refuse("a key is a list or a map. Put it in quotes.");
            if (keys.insert(children[at].text).second) continue;
            refuse(
                fmt::format("the key {} is there twice. Remove one, or start a new item with "
                            "a dash.",
                            shown(children[at].text)));
        }
        close();
    }

    [[noreturn]] void refuse(const std::string& problem) const {
        throw InputError(file_.path, line_, problem);
    }

    std::vector<YamlNode> roots;

private:
    struct Open {
        YamlNode node;
        YAML::anchor_t anchor = YAML::NullAnchor;
    };

    [[nodiscard]] std::string_view from(const YAML::Mark& mark) const {
        return text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
    }

    YamlNode nodeAt(const YAML::Mark& mark, Kind kind) {
        line_ = mark.line + 1;
        return {.kind = kind,
                .isInline = !open_.empty() && open_.back().node.isInline,
                .line = line_,
                .column = static_cast<std::uint32_t>(mark.column)};
    }

    YamlNode copyOf(const YamlNode& node, std::size_t depth) {
        copied_ += sizeof node + node.text.size();
        if (copied_ > copiedBytes + 4 * text_.size())
            refuse("the aliases repeat too much, far beyond the file's size. Write them out.");
        if (depth > limits::nesting) refuse(yamlTooDeep());
        YamlNode copy{node.kind, true, node.line, node.column, node.text};
        copy.children.reserve(node.children.size());
        for (const YamlNode& child : node.children)
            copy.children.push_back(copyOf(child, depth + 1));
        return copy;
    }

    void open(YamlNode node, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
        node.isInline = node.isInline || style == YAML::EmitterStyle::Flow;
        open_.push_back({std::move(node), anchor});
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        add(std::move(done.node), done.anchor);
    }

    /// Whether the root's value that is being read is the one under `listKey_`.
    [[nodiscard]] bool isUnderListKey() const {
        const YamlNode& root = open_.front().node;
        return onItem_ && root.kind == Kind::Map && root.children.size() % 2 == 1 &&
               root.children.back().text == listKey_;
    }

    void add(YamlNode node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = copyOf(node, 0);
        if (open_.empty()) {
            roots.push_back(std::move(node));
        } else if (open_.size() == 2 && open_.back().node.kind == Kind::List && isUnderListKey()) {
            onItem_(node);
        } else {
            if (open_.size() == 1 && node.kind == Kind::List && isUnderListKey())
                std::ranges::for_each(node.children, onItem_);  // Only an alias has children here.
            open_.back().node.children.push_back(std::move(node));
        }
    }

    const TextFile& file_;
    std::string_view text_;
    std::string_view listKey_;
    const std::function<void(const YamlNode&)>& onItem_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, YamlNode> anchors_;
    std::size_t copied_ = 0;
    std::uint32_t line_ = 1;
    int documentStart_ = -1;
};

}  // namespace

bool YamlNode::isNull() const {
    return kind == Kind::Plain &&
           (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL");
}

const YamlNode* YamlNode::findKey(std::string_view key) const {
    for (std::size_t at = 0; kind == Kind::Map && at < children.size(); at += 2) {
        if (children[at].text == key) return &children[at];
    }
    const YamlNode* merged = key == "<<" ? nullptr : find("<<");
    return merged == nullptr ? nullptr : merged->findKey(key);
}

const YamlNode* YamlNode::find(std::string_view key) const {
    const YamlNode* found = findKey(key);
    return found == nullptr ? nullptr : std::next(found);
}

Json YamlNode::toJson() const {
    if (isNull()) return nullptr;
    if (kind == Kind::Plain) {
        if (text == "true" || text == "True" || text == "TRUE") return true;
        if (text == "false" || text == "False" || text == "FALSE") return false;
        if (text.find_first_not_of("0123456789+-.e") == std::string::npos) {
            Json number = tryReadJson(text);
            if (number.is_number() && number.dump() == text) return number;
        }
    }
    if (isScalar()) return text;
    Json json = kind == Kind::List ? Json::array() : Json::object();
    for (std::size_t at = 0; at < children.size(); ++at) {
        if (kind == Kind::List) json.push_back(children[at].toJson());
        if (kind == Kind::Map && at % 2 == 1) json[children[at - 1].text] = children[at].toJson();
    }
    return json;
}

std::vector<YamlNode> readYaml(const TextFile& file, std::string_view listKey,
                               const std::function<void(const YamlNode&)>& onItem) {
    std::istringstream stream(prepareForParser(file));
    Builder builder(file, stream.view(), listKey, onItem);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::DeepRecursion&) {
        builder.refuse(yamlTooDeep());
    } catch (const YAML::Exception& error) {
        if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
            builder.refuse("a quote that opens here or just below never closes. Close it.");
        const std::size_t line =
            std::min<std::size_t>(std::max(error.mark.line, 0), countLineEnds(file.text)) + 1;
        const bool isAlias = error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) ||
                             error.msg == YAML::ErrorMsg::ALIAS_NOT_FOUND ||
                             error.msg == YAML::ErrorMsg::CHAR_IN_ALIAS;
        throw InputError(
            file.path, line,
            fmt::format("this is not valid YAML: {}. {}",
                        firstInvalidUtf8(error.msg) ? "unknown escape" : error.msg,
                        isAlias ? R"(A * needs quotes: "*".)"
                                : "Indent with spaces, not tabs, line up the items of a list, and "
                                  "put | after a key whose lines are text."));
    }
    return std::move(builder.roots);
}

}  // namespace tailscope
