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
    MaskReportPtr remapped_;  ///< The same under a pretrained encoder, if one is at hand.
    ChartCard* chart_;
    QTabBar* source_;
    QTabBar* colouring_;
    Requests* requests_;
};

}  // namespace tailscope::ui
