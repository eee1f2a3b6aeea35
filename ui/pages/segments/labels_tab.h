#pragma once

#include <QWidget>

#include "ui/pages/page.h"
#include "ui/pages/segments/report.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// Each intent's or slot type's scores, worst first.
class LabelsTab : public QWidget {
public:
    explicit LabelsTab(Shell& shell);

    void present(const SegmentsReportPtr& report, Segment scope);

private:
    void score();

    Shell& shell_;
    QTabBar* kind_ = choiceSwitch("Kind of label", {"Intents", "Slots", "Parts of sets"});
    FigureTable* table_ = new FigureTable("Labels");
    Requests* requests_ = reportedRequests(shell_, this);
    SegmentsReportPtr report_;
    Segment scope_ = Segment::None;
};

}  // namespace tailscope::ui
