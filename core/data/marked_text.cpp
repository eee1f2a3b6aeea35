#include "core/data/marked_text.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/error.h"

namespace tailscope {
namespace {

/// Splits marked-up text into the plain text and its slots.
Example parseMarks(std::string_view marked) {
    Example parsed;
    for (std::size_t middle = 0; (middle = marked.find("](")) != std::string_view::npos;) {
        const std::size_t open = marked.rfind('[', middle);
        const std::size_t close = marked.find(')', middle);
        if (open == std::string_view::npos || close == std::string_view::npos ||
            open + 1 == middle || middle + 2 == close) {
            throw InputError("A slot is written [value](type), and this one lacks a part.");
        }
        parsed.text += marked.substr(0, open);
        const std::size_t begin = parsed.text.size();
        parsed.text += Span{open + 1, middle}.of(marked);
        parsed.slots.push_back({std::string(trimmed(Span{middle + 2, close}.of(marked))),
                                {begin, parsed.text.size()}});
        marked.remove_prefix(close + 1);
    }
    parsed.text += marked;
    return parsed;
}

}  // namespace

std::string withSlotsMarked(const std::string& text, const std::vector<Slot>& slots) {
    std::string marked;
    std::size_t done = 0;
    for (const Slot& slot : slots) {
        if (slot.span.begin < done) continue;
        marked += fmt::format("{}[{}]({})", Span{done, slot.span.begin}.of(text),
                              slot.span.of(text), slot.label);
        done = slot.span.end;
    }
    return marked + text.substr(done);
}

void rewrite(Example& row, std::string_view marked) {
    Example parsed = parseMarks(marked);
    for (Slot& slot : parsed.slots) {
        const auto same = std::ranges::find_if(row.slots, [&](const Slot& old) {
            return old.label == slot.label && old.span.of(row.text) == slot.span.of(parsed.text);
        });
        if (same != row.slots.end()) slot.extra = same->extra;
    }
    row.text = std::move(parsed.text);
    row.slots = std::move(parsed.slots);
}

}  // namespace tailscope
