#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/encoding.h"

// RFC 4180 with any separator, as spreadsheets and people write it. Nothing here knows what the
// columns mean.

namespace tailscope {

struct Cell {
    std::string text;
    bool quoted = false;
    /// In a workbook, the exact number, if `text` shows it rounded or formatted.
    std::string exact;
    bool isUncomputed = false;  ///< In a workbook, a formula that was saved without its value.
};

struct Record {
    std::size_t line = 0;  ///< Where it starts, from 1.
    std::vector<Cell> cells;
};

/// A table of one column: lines are not divided.
inline constexpr char noSeparator = '\0';

class DelimitedReader {
public:
    /// `file` must outlive the reader.
    DelimitedReader(const TextFile& file, char separator);

    /// Skips records that have only blank cells, and returns false at the end. Undoes
    /// `appendCell`'s escape of formulas. Throws InputError for a quote that never closes.
    bool next(Record& record);

    /// The offset of the text that `next` has not yet read.
    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    void readRecord(Record& record);
    bool readQuoted(Cell& cell);
    [[nodiscard]] bool endsCell(std::size_t offset) const;

    const TextFile& file_;
    std::string_view text_;
    char separator_;
    std::string_view lineEnd_;
    std::size_t offset_ = 0;
    std::size_t line_;
};

/// Up to `most` records from the start, for detecting the layout. An error only ends the list,
/// since the separator may be the wrong one; the real read reports it.
std::vector<Record> firstRecords(const TextFile& file, char separator, std::size_t most = 50);

/// Quotes the cell where needed. One that a spreadsheet would take for a formula gets an
/// apostrophe in front.
void appendCell(std::string& line, std::string_view text, char separator);

}  // namespace tailscope
