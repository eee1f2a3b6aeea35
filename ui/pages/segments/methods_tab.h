#pragma once

#include <QWidget>
#include <memory>

#include "core/workbench/studies/methods.h"
#include "ui/pages/segments/report.h"

class QLabel;

namespace tailscope::ui {

class CopyButton;
class FigureTable;
class Requests;
class Shell;

/// A table of methods by segment, which marks significant differences from the baseline.
class MethodsTab : public QWidget {
public:
    explicit MethodsTab(Shell& shell);

    void present(const SegmentsReportPtr& report, const Metric& metric);

private:
    void showMethods();

    Shell& shell_;
    QLabel* finding_;
    CopyButton* copy_;
    FigureTable* table_;
    QLabel* guide_;
    Requests* requests_;
    SegmentsReportPtr report_;
    Metric metric_;
    std::shared_ptr<const MethodTable> methods_;  ///< Null until they have been compared.
    std::size_t leftOut_ = 0;
};

}  // namespace tailscope::ui
