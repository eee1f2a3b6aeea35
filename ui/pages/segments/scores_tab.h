#pragma once

#include <QWidget>

#include "ui/pages/segments/report.h"
#include "ui/widgets/parts.h"

class QMenu;

namespace tailscope::ui {

class ChartCard;
class FigureTable;
class Shell;

/// One metric by method and by segment or slice, as bars and as a table, with the notes on the run.
class ScoresTab : public QWidget {
public:
    /// Data with no head and tail shows the tails that need no counts as its segments.
    enum class Cut : std::uint8_t { Segments, Tails, Slices, Domains };

    ScoresTab(Shell& shell, Cut cut);

    void present(const SegmentsReportPtr& report, const Metric& metric);

private:
    Shell& shell_;
    Cut cut_;
    bool ofSlices_;
    ChartCard* chart_;
    FigureTable* table_;
    QLabel* guide_ = paragraph({}, "small");
    QLabel* notes_ = paragraph({}, "badge", "Notes");
    QMenu* editMenu_ = nullptr;
};

}  // namespace tailscope::ui
