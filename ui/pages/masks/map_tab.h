#pragma once

#include <QWidget>

#include "core/workbench/evaluation/mask_report.h"
#include "ui/charts/chart_card.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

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
    ChartCard* chart_ = new ChartCard("Sentence embeddings");
    QTabBar* source_ = choiceSwitch("Embeddings", {"Pretrained", "This model"});
    QTabBar* colouring_ = choiceSwitch("Colour", {"By segment", "By intent"});
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
