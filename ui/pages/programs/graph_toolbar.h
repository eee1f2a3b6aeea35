#pragma once

#include <QCheckBox>
#include <QWidget>
#include <utility>
#include <vector>

#include "ui/pages/programs/program_pane.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// Search, zoom and export controls that act on all the visible graphs.
class GraphToolbar : public QWidget {
    Q_OBJECT

public:
    GraphToolbar();

    /// Call it again whenever the graphs' programs change.
    void setGraphs(std::vector<GraphView*> graphs, bool offersForms);

Q_SIGNALS:
    void formChosen(tailscope::ui::ProgramForm form);
    /// Emitted when Enter in the search box moves to the next match.
    void stepped(tailscope::ui::GraphView* graph, tailscope::NodeId node);

private:
    void search();
    void step();
    void exportGraph(QWidget* opener);

    QTabBar* form_ = choiceSwitch("Form", {"Both", "Graph", "Text"});
    QLineEdit* search_ = lineEdit("Find a node", "Find a node");
    QLabel* count_ = label({}, "small");
    QCheckBox* types_ = new QCheckBox("Types");
    QWidget* tools_;
    std::vector<GraphView*> graphs_;
    std::vector<std::pair<GraphView*, NodeId>> found_;
    std::size_t next_ = 0;
};

}  // namespace tailscope::ui
