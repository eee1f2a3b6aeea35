#pragma once

#include <QWidget>

#include "ui/pages/segments/report.h"

class QTabBar;

namespace tailscope::ui {

class FigureTable;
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
    QTabBar* kind_;
    FigureTable* table_;
    Requests* requests_;
    SegmentsReportPtr report_;
    Segment scope_ = Segment::None;
};

}  // namespace tailscope::ui
