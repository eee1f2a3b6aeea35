#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/present/table.h"
#include "core/text/escape.h"

namespace tailscope::report {

/// An HTML fragment. Plain text is escaped on conversion, so it can never be read as markup.
class Html {
public:
    Html() = default;
    // NOLINTBEGIN(google-explicit-constructor): text converts implicitly, and is escaped.
    Html(const std::string& text) : markup_(escapeXml(text)) {}
    Html(const char* text) : markup_(escapeXml(text)) {}
    // NOLINTEND(google-explicit-constructor)

    /// Skips escaping. Only for markup that Tailscope generated.
    static Html trusted(std::string markup) {
        Html html;
        html.markup_ = std::move(markup);
        return html;
    }

    Html& operator+=(const Html& more) {
        markup_ += more.markup_;
        return *this;
    }
    friend Html operator+(Html first, const Html& second) { return first += second; }

    [[nodiscard]] const std::string& markup() const { return markup_; }
    [[nodiscard]] bool empty() const { return markup_.empty(); }

private:
    std::string markup_;
};

/// `tag` is not escaped, and may have attributes: `p class="note"`.
inline Html element(std::string_view tag, const Html& content) {
    return Html::trusted('<' + std::string(tag) + '>' + content.markup() + "</" +
                         std::string(tag.substr(0, tag.find(' '))) + '>');
}

/// Returns an empty fragment for a table with no rows.
inline Html table(std::vector<std::string> headings, const std::vector<std::vector<Html>>& rows) {
    Table table{std::move(headings)};
    for (const std::vector<Html>& row : rows) {
        Table::Row& cells = table.rows.emplace_back();
        for (const Html& cell : row) cells.push_back(Table::Cell::markup(cell.markup()));
    }
    return table.empty() ? Html() : Html::trusted(table.render(TableFormat::Html));
}

/// Returns an empty fragment for a section with no content.
inline Html section(const std::string& title, const Html& introduction, const Html& content) {
    if (content.empty()) return {};
    return element("section",
                   element("h2", title) + element(R"(p class="lead")", introduction) + content) +
           Html::trusted("\n");
}

}  // namespace tailscope::report
