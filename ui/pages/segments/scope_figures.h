#pragma once

#include <QLabel>
#include <QPushButton>
#include <array>

#include "ui/pages/segments/report.h"

namespace tailscope::ui {

class Shell;

/// In-scope accuracy and out-of-scope recall, side by side. It hides itself for a run with no
/// out-of-scope rows.
class ScopeFigures : public QWidget {
public:
    explicit ScopeFigures(Shell& shell);
    void present(const SegmentsReportPtr& report);

private:
    struct Figure {
        QString name;
        std::optional<Estimate> Scores::* score;
        bool isOutOfScope;
        QPushButton* value = nullptr;
        QLabel* caption = nullptr;
    };

    void open(const Figure& figure);

    Shell& shell_;
    SegmentsReportPtr report_;
    std::array<Figure, 2> figures_{{{"In-scope accuracy", &Scores::inScopeAccuracy, false},
                                    {"Out-of-scope recall", &Scores::outOfScopeRecall, true}}};
};

}  // namespace tailscope::ui
