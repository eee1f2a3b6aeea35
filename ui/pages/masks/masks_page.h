#pragma once

#include <QTabWidget>

#include "core/workbench/evaluation/mask_report.h"
#include "ui/jobs/requests.h"
#include "ui/pages/masks/probe_tab.h"
#include "ui/pages/masks/random_tab.h"
#include "ui/pages/masks/sentence_tab.h"
#include "ui/pages/masks/units_tab.h"
#include "ui/pages/page.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// Shows how a model represents head, body and tail: its masks, and a probe.
class MasksPage : public Page {
public:
    explicit MasksPage(Shell& shell);

    /// True once a run has masks, or two methods have probes to compare.
    static bool isOffered(const WorkspaceState& state);

    void focusSearch() override;

protected:
    void refresh() override;

private:
    void present(const MaskReportPtr& report);
    void showTab();
    void showNothing(const QString& title);
    void trainMasks();

    QLabel* finding_ = paragraph({}, "finding", "Finding");
    QPushButton* train_;
    QTabWidget* tabs_ = new QTabWidget;
    UnitsTab* units_ = new UnitsTab(shell());
    RandomTab* random_ = new RandomTab(shell());
    SentenceTab* sentence_ = new SentenceTab(shell());
    ProbeTab* probe_ = new ProbeTab(shell());

    Requests* requests_ = new Requests(this);
    MaskReportPtr report_;
    bool justTrained_ = false;  ///< Opens the masks tab when the requested run arrives.
};

}  // namespace tailscope::ui
