#pragma once

#include <memory>
#include <vector>

#include "core/analysis/dilution/audit.h"
#include "core/learn/spec/run_spec.h"
#include "ui/jobs/requests.h"
#include "ui/jobs/workers.h"
#include "ui/pages/page.h"
#include "ui/pages/signal/curve_trainer.h"
#include "ui/pages/signal/fix_button.h"
#include "ui/pages/signal/growth_tabs.h"
#include "ui/pages/signal/ranking.h"
#include "ui/pages/signal/strength.h"
#include "ui/pages/signal/trigger_chips.h"
#include "ui/widgets/parts.h"

class QSpinBox;

namespace tailscope::ui {

/// Shows which symbols' trigger words are diluted, and how that affects a model as the data grows.
/// Four asynchronous steps each start the next: audit the data set, open a symbol, measure its
/// triggers, gather its runs. A change restarts from the first step that it affects.
class SignalPage : public Page {
public:
    explicit SignalPage(Shell& shell);

    void focusSearch() override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    struct Audited {
        DatasetPtr dataset;
        std::shared_ptr<const WordIndex> words;
        std::vector<AuditEntry> entries;
    };

    void layOut();
    void followSymbol();
    void open(const AuditEntry& entry);
    void forgetSymbol();
    void saveTriggers();
    void measure();
    void gather();
    void scoreRun();
    void updateTargets();
    [[nodiscard]] RunSpec like() const;

    Ranking* ranking_ = new Ranking;
    QLabel* name_ = shortLabel({}, "title", "Label");
    QPushButton* review_;
    FixButton* fix_ = new FixButton(shell());
    TriggerChips* chips_ = new TriggerChips;
    StrengthFigures* figures_ = new StrengthFigures(shell());
    QSpinBox* keep_;
    GrowthTabs* tabs_ = new GrowthTabs(shell());
    CurveTrainer* trainer_ = new CurveTrainer(shell());
    Requests* auditing_ = new Requests(this);
    Requests* measuring_ = reportedRequests(shell(), this);
    Requests* gathering_ = reportedRequests(shell(), this);
    Workers saver_;  ///< One thread, so that edits are saved in order and none is dropped.

    std::shared_ptr<const Audited> audited_;
    std::pair<std::string, EvaluationPtr> scored_;  ///< The last loaded run's id and evaluation.
    std::shared_ptr<const SignalProbe> probe_;      ///< Null while a symbol is being opened.
    std::optional<std::int64_t> wantedKeep_;  ///< The user's value, before clamping to the symbol.
};

}  // namespace tailscope::ui
