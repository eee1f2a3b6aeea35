#pragma once

#include <string>
#include <string_view>
#include <vector>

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

/// A heading that ends in > is over numbers. Nothing, for a table with no rows.
inline Html table(const std::vector<std::string>& headings,
                  const std::vector<std::vector<Html>>& rows) {
    if (rows.empty()) return {};
    Html head;
    for (const std::string& heading : headings) {
        head += heading.ends_with('>')
                    ? element(R"(th class="number")", heading.substr(0, heading.size() - 1))
                    : element("th", heading);
    }
    Html body;
    for (const std::vector<Html>& row : rows) {
        Html cells;
        for (std::size_t at = 0; at < row.size(); ++at) {
            cells += element(
                headings[at].ends_with('>') ? R"(td class="number")" : R"(td dir="auto")", row[at]);
        }
        body += element("tr", cells) + Html::trusted("\n");
    }
    return element("table", element("thead", element("tr", head)) + element("tbody", body));
}

/// Nothing, for a section with no content.
inline Html section(const std::string& title, const Html& introduction, const Html& content) {
    if (content.empty()) return {};
    return element("section",
                   element("h2", title) + element(R"(p class="lead")", introduction) + content) +
           Html::trusted("\n");
}

}  // namespace tailscope::report
