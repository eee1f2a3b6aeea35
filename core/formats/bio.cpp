#include "core/formats/bio.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

bool hasPrefix(std::string_view tag, std::string_view letters) {
    return letters.find(tag[0]) != std::string_view::npos;
}

}  // namespace

bool isTag(std::string_view word) {
    return word == "O" || (word.size() > 2 && word[1] == '-' && hasPrefix(word, "BIESLU"));
}

std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens, std::string_view line) {
    std::vector<std::string_view> tags;
    tags.reserve(tokens.size());
    for (const Span& tag : splitOnSpace(line)) tags.push_back(tag.of(line));
    return slotsFromTags(tokens, tags);
}

std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens,
                                const std::vector<std::string_view>& tags) {
    if (tags.size() != tokens.size()) {
        throw BadRow(fmt::format("the text has {} but {}. Give each word one tag.",
                                 counted(std::ssize(tokens), "word"),
                                 counted(std::ssize(tags), "tag")));
    }
    std::vector<Slot> slots;
    bool isOpen = false;
    for (std::size_t at = 0; at < tags.size(); ++at) {
        const std::string_view tag = tags[at];
        if (!isTag(tag)) {
            throw BadRow(fmt::format("{} is not a tag. Write O, B-LABEL or I-LABEL.", shown(tag)));
        }
        if (tag != "O") {
            const std::string_view label = tag.substr(2);
            if (isOpen && hasPrefix(tag, "IEL") && slots.back().label == label) {
                slots.back().span.end = tokens[at].end;
            } else {
                slots.push_back({.label = std::string(label), .span = tokens[at]});
            }
        }
        isOpen = hasPrefix(tag, "BI");
    }
    return slots;
}

std::string joinWords(std::string_view text, char glue) {
    std::string words;
    words.reserve(text.size());
    for (const Span& part : splitOnSpace(text)) {
        if (!words.empty()) words += glue;
        words += part.of(text);
    }
    return words;
}

std::optional<std::vector<Span>> locateTokens(std::string_view text,
                                              const std::vector<std::string_view>& tokens) {
    std::vector<Span> spans;
    spans.reserve(tokens.size());
    std::size_t offset = 0;
    for (const std::string_view token : tokens) {
        std::optional<std::size_t> begin;
        for (std::size_t at = 0; at < token.size();) {
            const char32_t wanted = nextCodePoint(token, at);
            if (isSpace(wanted)) continue;
            char32_t found = ' ';
            std::size_t start = offset;
            while (isSpace(found) && offset < text.size()) {
                start = offset;
                found = nextCodePoint(text, offset);
            }
            if (found != wanted) return std::nullopt;
            if (!begin) begin = start;
        }
        spans.push_back({begin.value_or(offset), offset});
    }
    return spans;
}

std::vector<Span> fitText(std::string& text, const std::vector<std::string_view>& tokens) {
    if (auto spans = locateTokens(text, tokens)) return std::move(*spans);
    std::vector<Span> spans;
    spans.reserve(tokens.size());
    text.clear();
    for (const std::string_view token : tokens) {
        if (!text.empty()) text += ' ';
        spans.push_back({text.size(), text.size() + token.size()});
        text += token;
    }
    return spans;
}

Example readBracketedSlots(std::string_view marked) {
    constexpr std::size_t npos = std::string_view::npos;
    Example example;
    for (std::size_t open = marked.find('['); open != npos; open = marked.find('[')) {
        example.text += marked.substr(0, open);
        marked.remove_prefix(open + 1);
        const std::size_t colon = marked.find_first_of("[]:");
        const std::string_view label = trimmed(marked.substr(0, colon));
        if (colon == npos || marked[colon] != ':' || label.empty() || isDigits(label)) {
            example.text += '[';
            continue;
        }
        const std::size_t close = marked.find_first_of("[]", colon);
        if (close == npos || marked[close] != ']') {
            throw BadRow(fmt::format("the slot {} never closes. Write it as [time : six am].",
                                     shown(label)));
        }
        const std::size_t begin = example.text.size();
        example.text += trimmed(marked.substr(colon + 1, close - colon - 1));
        example.slots.push_back(
            {.label = std::string(label), .span = {begin, example.text.size()}});
        marked.remove_prefix(close + 1);
    }
    example.text += marked;
    return example;
}

TaggedTokens tagsFromSlots(std::string_view text, const std::vector<Slot>& slots) {
    TaggedTokens tagged;
    const auto add = [&](Span part, const Slot* slot) {
        std::string_view prefix = "B-";
        for (const Span& word : splitOnSpace(part.of(text))) {
            tagged.tokens.push_back({part.begin + word.begin, part.begin + word.end});
            tagged.tags.push_back(slot != nullptr ? std::string(prefix) + slot->label : "O");
            prefix = "I-";
        }
    };
    std::size_t done = 0;
    for (const Slot& slot : slots) {
        if (slot.span.begin < done || trimmed(slot.span.of(text)).empty()) {
            ++tagged.lostSlots;
            continue;
        }
        add({done, slot.span.begin}, nullptr);
        add(slot.span, &slot);
        done = slot.span.end;
    }
    add({done, text.size()}, nullptr);
    return tagged;
}

}  // namespace tailscope
