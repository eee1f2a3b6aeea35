#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// Slots as one tag for each token, or as brackets in the text.

namespace tailscope {

/// O, or a label after B-, I-, E-, S-, L- or U-.
bool isTag(std::string_view word);

/// Reads IOB1, IOB2, IOBES and BILOU as seqeval does by default: an I- tag with no open slot starts
/// one. `line` holds the tags, separated by white space. Throws BadRow for an invalid tag, or if
/// the numbers of tags and tokens differ.
std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens, std::string_view line);
std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens,
                                const std::vector<std::string_view>& tags);

/// The words of `text`, with `glue` in place of the white space between them.
std::string joinWords(std::string_view text, char glue);

/// Finds the tokens in a text, ignoring white space. Absent if the characters differ.
std::optional<std::vector<Span>> locateTokens(std::string_view text,
                                              const std::vector<std::string_view>& tokens);

/// Returns the spans of the tokens in `text`. If `text` is empty or does not match them, it is
/// replaced by the tokens, joined by spaces.
std::vector<Span> fitText(std::string& text, const std::vector<std::string_view>& tokens);

/// For the warning that `fitText` changed a text.
inline constexpr std::string_view refittedText =
    "the text is not made of its tokens, so they were joined instead; it is kept as extra.";

/// The text and the slots of "wake me at [time : six am]". Other brackets are text. Throws BadRow.
Example readBracketedSlots(std::string_view marked);

struct TaggedTokens {
    std::vector<Span> tokens;
    std::vector<std::string> tags;  ///< IOB2.
    /// Slots that overlap an earlier one or hold only white space, which tags cannot express.
    std::size_t lostSlots = 0;
};

/// Cuts the text at white space and at the edges of its slots.
TaggedTokens tagsFromSlots(std::string_view text, const std::vector<Slot>& slots);

}  // namespace tailscope
