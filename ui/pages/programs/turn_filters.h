#pragma once

#include <QWidget>
#include <optional>
#include <vector>

#include "ui/pages/programs/report.h"

class QComboBox;

namespace tailscope::ui {

/// The boxes that choose which turns are listed.
class TurnFilters : public QWidget {
    Q_OBJECT

public:
    TurnFilters();

    /// Keeps each choice that is still offered. A new run starts on the split that it predicts.
    void offer(const ProgramsReportPtr& report);

    /// Lists just that result in the chosen segment, or with none every turn that was scored.
    void choose(const std::optional<Result>& result);

    void showAllOf(Split split);

    /// Figures are taken over a whole segment, and so hide the other boxes.
    void setForFigures(bool forFigures);

    [[nodiscard]] TurnQuery query() const;

Q_SIGNALS:
    void changed();

private:
    void showBoxes();

    QComboBox* result_;
    QComboBox* function_;
    QComboBox* segment_;
    QComboBox* split_;
    ProgramsReportPtr report_;
    std::optional<Result> opened_;  ///< One that the report lacks, listed after its own.
    bool forFigures_ = false;
};

}  // namespace tailscope::ui
