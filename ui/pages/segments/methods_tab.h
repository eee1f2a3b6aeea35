#pragma once

#include <QWidget>
#include <memory>

#include "core/workbench/studies/methods.h"
#include "ui/jobs/requests.h"
#include "ui/pages/segments/report.h"
#include "ui/widgets/copy_button.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Shell;

/// A table of methods by segment, which marks significant differences from the baseline.
class MethodsTab : public QWidget {
public:
    explicit MethodsTab(Shell& shell);

    void present(const SegmentsReportPtr& report, const Metric& metric);

private:
    void showMethods();
    void showHeldOut(const Table& scores);

    Shell& shell_;
    QLabel* finding_ = shortLabel({}, "heading", "Verdicts");
    CopyButton* copy_ = new CopyButton;
    FigureTable* table_ = new FigureTable("Methods");
    FigureTable* heldOut_ = new FigureTable("Held-out domains");
    QLabel* guide_ = paragraph(
        "▲ and ▼: better or worse than the baseline by more than noise, allowing "
        "for the number of "
        "comparisons (Holm). Ranges are 95% intervals. A click lists what a method "
        "fixes and breaks.",
        "small");
    Requests* requests_ = new Requests(this);
    SegmentsReportPtr report_;
    Metric metric_;
    std::shared_ptr<const MethodTable> methods_;  ///< Null until they have been compared.
};

}  // namespace tailscope::ui
