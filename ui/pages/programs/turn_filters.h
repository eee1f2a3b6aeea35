#pragma once

#include <QWidget>
#include <optional>

#include "ui/pages/programs/report.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The boxes that choose which turns are listed.
class TurnFilters : public QWidget {
    Q_OBJECT

public:
    TurnFilters();

    /// Refills the boxes, keeping each choice that still exists. With a run, selects its scored
    /// split.
    void offer(const ProgramsReportPtr& report);

    /// Filters to `result` within the current segment. An absent result lists every scored turn.
    void choose(const std::optional<Result>& result);

    void showAllOf(Split split);

    /// For the Errors tab, whose scores cover a whole segment: hides the other filters.
    void setForFigures(bool forFigures);

    [[nodiscard]] TurnQuery query() const;

Q_SIGNALS:
    void changed();

private:
    void showBoxes();

    QComboBox* result_ = comboBox("Result");
    QComboBox* function_ = comboBox("Function");
    QComboBox* segment_ = comboBox("Segment");
    QComboBox* split_ = comboBox("Split");
    ProgramsReportPtr report_;
    std::optional<Result> opened_;  ///< An extra result that is not in the report, listed last.
    bool forFigures_ = false;
};

}  // namespace tailscope::ui
