#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/present/table.h"
#include "core/text/escape.h"

namespace tailscope::report {

/// Markup. Text becomes markup only by being escaped, so none can slip through as it is.
class Html {
public:
    Html() = default;
    // NOLINTBEGIN(google-explicit-constructor): text is welcome wherever markup is.
    Html(const std::string& text) : markup_(escapeXml(text)) {}
    Html(const char* text) : markup_(escapeXml(text)) {}
    // NOLINTEND(google-explicit-constructor)

    /// For markup of our own.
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

/// `tag` may carry attributes of our own: `p class="note"`.
inline Html element(std::string_view tag, const Html& content) {
    return Html::trusted('<' + std::string(tag) + '>' + content.markup() + "</" +
                         std::string(tag.substr(0, tag.find(' '))) + '>');
}

/// Nothing, for a table with no rows.
inline Html table(std::vector<std::string> headings, const std::vector<std::vector<Html>>& rows) {
    Table table{std::move(headings)};
    for (const std::vector<Html>& row : rows) {
        Table::Row& cells = table.rows.emplace_back();
        for (const Html& cell : row) cells.push_back(Table::Cell::markup(cell.markup()));
    }
    return table.empty() ? Html() : Html::trusted(table.render(TableFormat::Html));
}

/// Nothing, for a section with no content.
inline Html section(const std::string& title, const Html& introduction, const Html& content) {
    if (content.empty()) return {};
    return element("section",
                   element("h2", title) + element(R"(p class="lead")", introduction) + content) +
           Html::trusted("\n");
}

}  // namespace tailscope::report
