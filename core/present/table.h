#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tailscope {

enum class TableFormat : std::uint8_t { Text, Markdown, Csv, Latex, Html };

/// A table of results, for the terminal, the clipboard or a document.
struct Table {
    struct Cell {
        // NOLINTBEGIN(google-explicit-constructor): nearly all cells are plain text.
        Cell(std::string plain = {}) : text(std::move(plain)) {}
        Cell(const char* plain) : text(plain) {}
        // NOLINTEND(google-explicit-constructor)

        /// A cell that is not escaped. It must be in the format that its table is rendered in.
        static Cell markup(std::string trusted) {
            Cell cell(std::move(trusted));
            cell.isMarkup = true;
            return cell;
        }

        std::string text;
        bool isMarkup = false;
    };
    using Row = std::vector<Cell>;

    /// A heading that ends in > marks a numeric column, which is right-aligned.
    std::vector<std::string> columns;
    std::vector<Row> rows;
    std::string title;  ///< CSV and HTML omit the title and the note.
    std::string note;

    void add(Row row) { rows.push_back(std::move(row)); }
    [[nodiscard]] bool empty() const { return rows.empty(); }

    /// Users' text is escaped for the format.
    [[nodiscard]] std::string render(TableFormat format = TableFormat::Text) const;
};

}  // namespace tailscope
