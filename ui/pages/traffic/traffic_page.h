#pragma once

#include "ui/editing/decision_log.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/pages/traffic/label_tab.h"
#include "ui/pages/traffic/map_panel.h"
#include "ui/pages/traffic/topics_tab.h"

class QStackedWidget;

namespace tailscope::ui {

class AppliedView;

/// What people ask that the model does not cover: from a log to new training rows.
class TrafficPage : public Page {
public:
    explicit TrafficPage(Shell& shell);

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    void listSources();
    [[nodiscard]] TrafficRequest chosenRequest() const;
    void load();
    void take(TrafficPtr traffic);
    void followLabels();
    void addToTraining();
    void addAs(const std::string& name);

    DecisionLog* log_ = new DecisionLog(shell().decisions(), this);
    QComboBox* logs_ = comboBox("Log");
    QComboBox* bots_ = comboBox("Training data");
    QPushButton* add_;
    QTabWidget* tabs_;
    TopicsTab* topics_ = new TopicsTab(shell(), *log_);
    LabelTab* label_ = new LabelTab(shell(), *log_);
    MapPanel* map_;
    ContentOrEmpty* content_;
    AppliedView* applied_;
    QStackedWidget* views_;
    Requests* reads_;
    Requests* counts_ = reportedRequests(shell(), this);

    std::filesystem::path workspace_;  ///< The one that `request_` was made in.
    DatasetRef followed_;              ///< The selected data set that the boxes were set by.
    TrafficRequest request_;
    TrafficPtr traffic_;
};

}  // namespace tailscope::ui
