#pragma once

#include <string>
#include <string_view>

// Escapes users' text for the documents that Tailscope writes.

namespace tailscope {

/// For the content or a quoted attribute of XML or HTML. What XML cannot hold becomes U+FFFD.
std::string escapeXml(std::string_view text);

/// Returns one line that is safe in a table cell, and makes no link, mention, markup or formula.
std::string escapeMarkdown(std::string_view text);

/// Control characters other than tabs and line feeds become \uXXXX, which JSON reads back as them.
std::string escapeControls(std::string_view text);

/// E-mail addresses become [e-mail], and runs of six digits or more become [number], whatever
/// spaces or punctuation divide them.
std::string maskPersonal(std::string_view text);

/// One word for a POSIX shell; in quotes only if it needs them.
std::string quoteForShell(std::string_view text);

}  // namespace tailscope
