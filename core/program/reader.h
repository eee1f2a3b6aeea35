#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/program/program.h"

namespace tailscope {

/// The limit on the length of a path from a program's root, and on the nesting of a type.
inline constexpr std::size_t maxProgramDepth = 500;

/// In version 1, the struct that another extends. SMCalFlow's scorer prints this argument twice.
inline constexpr std::string_view baseArgument = "nonEmptyBase";

/// Reads "Column 12: PROBLEM", or "Line 2, column 12: PROBLEM" in a text of several lines.
class ProgramError : public InputError {
public:
    ProgramError(std::string_view text, Span where, const std::string& what);

    Span span;            ///< The token at fault; empty at the end of the text.
    std::string problem;  ///< Without the position.
};

/// Lispress, version 1 or 2. Throws ProgramError.
Program readProgram(std::string_view text);

/// Absent for a text that does not parse.
std::optional<Program> tryReadProgram(std::string_view text);

/// The functions that a program calls, sorted, each once. None if it does not parse.
std::vector<std::string> functionsIn(std::string_view text);

/// Whether `functionsIn` includes `function`. Much faster than calling it when the answer is no.
bool hasFunction(std::string_view text, std::string_view function);

}  // namespace tailscope
