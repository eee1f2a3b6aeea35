#pragma once

#include <QWidget>

#include "core/workbench/evaluation/mask_report.h"

class QTabBar;

namespace tailscope::ui {

class ChartCard;
class Requests;
class Shell;

/// The sentence embeddings in two dimensions, coloured by segment or by intent.
class MapTab : public QWidget {
public:
    explicit MapTab(Shell& shell);

    void present(MaskReportPtr report);

private:
    void showMap();

    Shell& shell_;
    MaskReportPtr report_;
    /// `report_` mapped with a pretrained encoder. Null if none is available.
    MaskReportPtr remapped_;
    ChartCard* chart_;
    QTabBar* source_;
    QTabBar* colouring_;
    Requests* requests_;
};

}  // namespace tailscope::ui
