#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tailscope {

/// The number formats of a workbook's cells.
class CellFormats {
public:
    /// `counts1904` is for a workbook whose dates count from 1904, as on old Macs.
    explicit CellFormats(bool counts1904 = false) : counts1904_(counts1904) {}

    /// From styles.xml: first the workbook's own formats, and then that of each style in turn.
    void define(std::size_t format, std::string code);
    void addStyle(std::size_t format);

    /// Formats the number as Excel does in English. A date whose form depends on the locale is
    /// written as 2026-05-03. Empty for a style with no number format.
    [[nodiscard]] std::string show(double number, std::size_t style) const;

    /// Whether the style shows a date or a time, whose number means nothing to a reader.
    [[nodiscard]] bool isDate(std::size_t style) const;

private:
    using Formatter = std::function<std::string(double)>;
    struct Style {
        bool isDate = false;
        Formatter formatter;
    };

    bool counts1904_;
    std::map<std::size_t, std::string> codes_;
    std::vector<std::size_t> formatOfStyle_;
    mutable std::map<std::size_t, Style> styles_;  ///< By format, cached at first use.

    [[nodiscard]] const Style& styleOf(std::size_t style) const;
};

}  // namespace tailscope
