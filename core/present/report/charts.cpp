#include "core/present/report/charts.h"

#include <fmt/format.h>

namespace tailscope::report {
namespace {

constexpr double left = 52;
constexpr double top = 10;
constexpr double width = 290;
constexpr double height = 190;

double xOf(double share) {
    return left + width * share;
}

double yOf(double share) {
    return top + height * (1 - share);
}

std::string stroke(std::string_view style, const Point& from, const Point& to) {
    return fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, xOf(from.x),
                       yOf(from.y), xOf(to.x), yOf(to.y));
}

std::string axes(const Plot& plot) {
    std::string svg;
    for (int tick = 0; tick <= 100; tick += 25) {
        const double share = tick / 100.0;
        svg += stroke("grid", {0, share}, {1, share});
        svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}%</text>)", left - 6,
                           yOf(share) + 4, tick);
        svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}%</text>)", xOf(share),
                           yOf(0) + 16, tick);
    }
    svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", xOf(0.5),
                       yOf(0) + 34, escapeXml(plot.x));
    svg += fmt::format(
        R"svg(<text transform="translate(11 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
        yOf(0.5), escapeXml(plot.y));
    return plot.diagonal ? svg + stroke("ideal", {0, 0}, {1, 1}) : svg;
}

}  // namespace

Html bar(const std::optional<Estimate>& estimate, Segment segment) {
    if (!estimate) return {};
    return Html::trusted(fmt::format(
        R"(<svg class="bar {}" viewBox="0 0 200 14" role="img" aria-label="{}"><rect class="track" width="200" height="14" rx="2"/>)"
        R"(<rect class="fill" width="{:.1f}" height="14" rx="2"/><path class="whisker" d="M{:.1f} 3v8m0-4H{:.1f}m0-4v8"/></svg>)",
        scopeName(segment), describe(estimate), 200 * estimate->value, 200 * estimate->low,
        200 * estimate->high));
}

Html draw(const Plot& plot) {
    std::string svg =
        fmt::format(R"(<svg class="plot" viewBox="0 0 360 242" role="img" aria-label="{}">)",
                    escapeXml(plot.title)) +
        axes(plot);
    Html legend;
    for (const Line& line : plot.lines) {
        const std::string name(scopeName(line.segment));
        std::string corners;
        std::string marks;
        for (const Point& point : line.points) {
            corners += fmt::format("{:.1f},{:.1f} ", xOf(point.x), yOf(point.y));
            if (!point.interval) continue;
            marks +=
                stroke("whisker", {point.x, point.interval->low}, {point.x, point.interval->high});
            marks += fmt::format(R"(<circle class="fill" cx="{:.1f}" cy="{:.1f}" r="3.5"/>)",
                                 xOf(point.x), yOf(point.y));
        }
        svg += fmt::format(R"(<g class="{}"><polyline points="{}"/>{}</g>)", name, corners, marks);
        if (plot.lines.size() > 1) legend += element(R"(span class="key )" + name + '"', name);
    }
    return element("figure",
                   element("figcaption", plot.title + legend) + Html::trusted(svg + "</svg>"));
}

}  // namespace tailscope::report
