#pragma once

#include "core/workbench/evaluation/mask_report.h"
#include "ui/pages/page.h"

class QPushButton;

namespace tailscope::ui {

class MapTab;
class ProbeTab;
class RandomTab;
class SentenceTab;
class UnitsTab;

/// Shows how a model represents head, body and tail: its masks, a probe and an embedding map.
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

    QLabel* finding_;
    QPushButton* train_;
    QTabWidget* tabs_;
    UnitsTab* units_;
    RandomTab* random_;
    SentenceTab* sentence_;
    ProbeTab* probe_;
    MapTab* map_;
    Requests* requests_;
    MaskReportPtr report_;
    bool justTrained_ = false;  ///< Opens the masks tab when the requested run arrives.
};

}  // namespace tailscope::ui
