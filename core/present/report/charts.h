#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"
#include "core/present/report/html.h"

// Inline SVG. Both axes always run from 0 to 100%. A segment's colour comes from the style sheet.

namespace tailscope::report {

/// For a table's cell: a bar with its interval.
Html bar(const std::optional<Estimate>& estimate, Segment segment = Segment::None);

struct Point {
    double x = 0;
    double y = 0;
    std::optional<Estimate> interval;  ///< If set, drawn as a dot with an error bar.
};

struct Line {
    Segment segment = Segment::None;
    std::vector<Point> points;
};

struct Plot {
    std::string title;
    std::string x;
    std::string y;
    std::vector<Line> lines;
    bool diagonal = false;
};

Html draw(const Plot& plot);

}  // namespace tailscope::report
