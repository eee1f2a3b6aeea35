#pragma once

#include "ui/pages/traffic/group_labeller.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

class ContentOrEmpty;

/// A log's topics, and the rows of the chosen one.
class TopicsTab : public QWidget {
public:
    TopicsTab(Shell& shell, DecisionLog& log);

    void present(TrafficPtr traffic);

    /// Lists the topics again, since rows have been labelled.
    void reload();

private:
    void showTopics(const Discovery& found);
    void choose(const Topic& topic);

    Shell& shell_;
    TrafficPtr traffic_;
    std::vector<DatasetRef> earlierLogs_;
    std::string chosen_;
    QLabel* summary_ = paragraph({}, "finding", "Topics found");
    QComboBox* since_ = comboBox("Topics to list");
    FigureTable* topics_ = new FigureTable("Topics", 46);
    QLabel* title_ = shortLabel({}, "heading");
    GroupLabeller* labeller_;
    ContentOrEmpty* content_;
    Requests* requests_;
};

}  // namespace tailscope::ui
