#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "core/store/run.h"
#include "ui/charts/chart_card.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// The runs on every version of the selected data set, to name, overlay, compare and delete.
class RunsTab : public QWidget {
public:
    explicit RunsTab(Shell& shell);

    void refresh();
    void focusSearch();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] std::vector<Run> selected() const;
    void followSelection();
    void rename();
    void remove();

    Shell& shell_;
    std::vector<Run> listed_;
    QLineEdit* search_ = searchBox("Search the runs", "Search names, notes and versions");
    FigureTable* table_ = new FigureTable("Runs", 32);
    ChartCard* curves_ = new ChartCard("Curves of the selected runs");
    QTabBar* measure_ = choiceSwitch("Curves", {"Accuracy", "Loss"});
    QPushButton* rename_;
    QPushButton* compare_;
    QPushButton* delete_;
    Requests* requests_;
};

}  // namespace tailscope::ui
