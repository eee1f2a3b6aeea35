#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/io/archives.h"
#include "core/io/table/cell_format.h"
#include "core/io/table/delimited.h"
#include "core/io/table/xml.h"

// The cells of an Excel sheet as text. Every function throws InputError.

namespace tailscope {

/// Gathers the text of a cell or a shared string from its runs, without their phonetic guides.
class CellText {
public:
    void open(std::string_view element);
    void close(std::string_view element);
    /// Returns false if the text exceeds the limit for an utterance, which is three times Excel's
    /// limit for a cell.
    bool add(std::string_view text);
    std::string take();

private:
    std::string text_;
    bool inText_ = false;
    bool inGuide_ = false;
};

struct Sheet {
    std::filesystem::path path;  ///< For messages: "book.xlsx, sheet 'Phrases'".
    std::string xml;
    const std::vector<std::string>* sharedStrings = nullptr;
    const CellFormats* formats = nullptr;
    std::size_t packedBytes = 0;  ///< The workbook's size.
};

/// Returns the non-empty rows, all of the same width, with their row numbers as lines. A merged
/// cell's text is repeated in each of its rows.
class SheetReader {
public:
    /// Goes through the sheet once, so that one beyond the limits is refused before any row is
    /// held.
    SheetReader(const Sheet& sheet, const Task& task);

    bool next(Record& record);
    void rewind();

private:
    struct Merge {
        std::size_t lastRow = 0;
        std::string text;
    };

    void open(std::string_view element, const XmlReader::Attributes& attribute);
    void close(std::string_view element);
    void finishCell();
    void finishRow();
    [[noreturn]] void refuse(const std::string& problem) const;

    const Sheet& sheet_;
    std::optional<XmlReader> xml_;
    UnpackBudget budget_;
    bool isMeasured_ = false;
    std::size_t firstColumn_ = -1;
    std::size_t endColumn_ = 0;
    std::size_t rows_ = 0;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> mergedDownTo_;  ///< By row, column.

    std::map<std::size_t, Merge> merges_;  ///< By column.
    std::deque<Record> ready_;
    Record row_;
    std::size_t column_ = 0;  ///< From 1.
    bool isFilled_ = false;
    std::string type_;
    std::size_t style_ = 0;
    bool hasFormula_ = false;
    CellText text_;
};

}  // namespace tailscope
