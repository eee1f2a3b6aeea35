#pragma once

#include <string>
#include <string_view>

// Users' text, made safe to set inside documents of ours.

namespace tailscope {

/// For the content or a quoted attribute of XML or HTML. What XML cannot hold becomes U+FFFD.
std::string escapeXml(std::string_view text);

/// On one line, fit for a table's cell. It makes no link, mention, markup or formula.
std::string escapeMarkdown(std::string_view text);

/// Control characters other than tabs and line feeds become \uXXXX, which JSON reads back as them.
std::string escapeControls(std::string_view text);

/// E-mail addresses become [e-mail], and runs of six digits or more become [number], whatever
/// spaces or punctuation divide them.
std::string maskPersonal(std::string_view text);

}  // namespace tailscope
