#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// Slots as one tag for each token.

namespace tailscope {

/// O, or a label after B-, I-, E-, S-, L- or U-.
bool isTag(std::string_view word);

/// Reads IOB1, IOB2, IOBES and BILOU as seqeval does by default: an I- that continues nothing opens
/// a slot. `line` holds the tags between white space. Throws BadRow for a word that is no tag, or
/// unless there is one for each token.
std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens, std::string_view line);
std::vector<Slot> slotsFromTags(const std::vector<Span>& tokens,
                                const std::vector<std::string_view>& tags);

struct TaggedTokens {
    std::vector<Span> tokens;
    std::vector<std::string> tags;  ///< IOB2.
    /// Slots that overlap an earlier one or hold only white space, which tags cannot express.
    std::size_t lostSlots = 0;
};

/// Cuts the text at white space and at the edges of its slots.
TaggedTokens tagsFromSlots(std::string_view text, const std::vector<Slot>& slots);

}  // namespace tailscope
