#pragma once

#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace tailscope {

/// Runs of letters, marks and digits. n't, 's, 'd, 'm, 'll, 're and 've are words of their own,
/// and scripts that are written without spaces are cut at ICU's word breaks.
std::vector<Span> splitWords(std::string_view text);

/// The units that a model tags, covering all but white space: runs of letters, runs of digits, and
/// each other character on its own, as is each character of a script written without spaces.
/// Marks stay with the character before them.
std::vector<Span> splitTokens(std::string_view text);

/// The tokens that a parser reads and copies: as `splitTokens`, but clitics such as n't and 's stay
/// whole, so that "didn't" and "did n't" give the same tokens.
std::vector<Span> splitTurn(std::string_view text);

/// Case folded, with a straight apostrophe for a curly one.
std::string foldWord(std::string_view word);

}  // namespace tailscope
