#pragma once

#include <memory>
#include <vector>

#include "core/analysis/dilution/audit.h"
#include "core/learn/spec/run_spec.h"
#include "ui/jobs/workers.h"
#include "ui/pages/page.h"
#include "ui/pages/signal/strength.h"

class QPushButton;
class QSpinBox;

namespace tailscope::ui {

class CurveTrainer;
class FixButton;
class GrowthTabs;
class Ranking;
class TriggerChips;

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

    Ranking* ranking_;
    QLabel* name_;
    QPushButton* review_;
    FixButton* fix_;
    TriggerChips* chips_;
    StrengthFigures* figures_;
    QSpinBox* keep_;
    GrowthTabs* tabs_;
    CurveTrainer* trainer_;
    Requests* auditing_;
    Requests* measuring_;
    Requests* gathering_;
    Workers saver_;  ///< One thread, so that edits are saved in order and none is dropped.

    std::shared_ptr<const Audited> audited_;
    std::pair<std::string, EvaluationPtr> scored_;  ///< The last loaded run's id and evaluation.
    std::shared_ptr<const SignalProbe> probe_;      ///< Null while a symbol is being opened.
    std::optional<std::int64_t> wantedKeep_;  ///< The user's value, before clamping to the symbol.
};

}  // namespace tailscope::ui
