#pragma once

#include <QString>
#include <QStringList>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// Converts the core's strings and values to text that Qt shows literally, even in widgets that
// interpret markup.

namespace tailscope::ui {

QString qt(std::string_view text);
QStringList qt(const std::vector<std::string>& texts);
QString textOfPath(const std::filesystem::path& path);
std::filesystem::path pathOfText(const QString& text);

/// Escapes `text` for tooltips and chart labels, which interpret HTML.
QString asRichText(const QString& text);

/// Escapes `text` for buttons and menus, which read & as a mnemonic.
QString withoutMnemonics(QString text);

/// An error without its advice about flags and commands, which only the command line has.
QString withoutCommands(const QString& message);

QString capitalised(QString text);

/// At most `longest` letters, ending in "…" if it was cut.
QString shortened(const QString& text, int longest = 200);

/// Formats an ISO 8601 time in the user's time zone.
QString localTime(std::string_view iso);

/// One line of a CSV or TSV table. Cells that a spreadsheet would run as formulas are escaped.
QString spreadsheetLine(const QStringList& cells, char separator);

/// A difference between two fractions, in percentage points: "+1.4".
QString points(double difference);
/// "n = 557, 267 distinct".
QString describeSize(std::int64_t n, std::int64_t distinct);

/// "Tail of the test set".
QString titleOf(Segment segment, Split split);

/// One sentence, for a tooltip.
QString explain(Segment segment);

}  // namespace tailscope::ui
