#include "ui/pages/programs/graph_toolbar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>

#include "ui/graph/graph_view.h"

namespace tailscope::ui {

GraphToolbar::GraphToolbar() {
    const auto tool = [this](const QString& text, const QString& name, auto act) {
        QPushButton* made = button(
            text,
            [this, act] {
                for (GraphView* graph : graphs_) act(*graph);
            },
            "quiet");
        made->setAccessibleName(name);
        made->setToolTip(name);
        made->setMinimumWidth(28);
        return made;
    };
    constexpr double zoomStep = 1.25;
    QPushButton* out = tool("−", "Zoom out", [](GraphView& graph) { graph.zoomBy(1 / zoomStep); });
    QPushButton* in = tool("+", "Zoom in", [](GraphView& graph) { graph.zoomBy(zoomStep); });
    QPushButton* fit = tool("Fit", "Fit the graph", [](GraphView& graph) { graph.fit(); });
    QPushButton* save = button("Export…", {}, "quiet");
    save->setToolTip("Save the graph as SVG, PNG or DOT.");
    search_->setFixedWidth(140);
    setRole(search_, "low");
    form_->setObjectName("low");
    search_->setToolTip("Enter steps through the nodes that are found.");
    types_->setToolTip("Show types and type arguments in the graph.");
    types_->setChecked(QSettings().value("programs/types", false).toBool());
    tools_ = panel(row({row({count_, search_, types_}), out, in, fit, save}, 4));
    setLayout(row({tools_, form_}));

    connect(save, &QPushButton::clicked, this, [this, save] { exportGraph(save); });
    connect(search_, &QLineEdit::textChanged, this, [this] { search(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { step(); });
    connect(types_, &QCheckBox::toggled, this, [this](bool shown) {
        QSettings().setValue("programs/types", shown);
        for (GraphView* graph : graphs_) graph->setShowsTypes(shown);
    });
    connect(form_, &QTabBar::currentChanged, this,
            [this](int at) { Q_EMIT formChosen(static_cast<ProgramForm>(at)); });
}

void GraphToolbar::setGraphs(std::vector<GraphView*> graphs, bool offersForms) {
    graphs_ = std::move(graphs);
    form_->setVisible(offersForms);
    tools_->setEnabled(!graphs_.empty());
    for (GraphView* graph : graphs_) graph->setShowsTypes(types_->isChecked());
    search();
}

void GraphToolbar::search() {
    found_.clear();
    next_ = 0;
    const QString text = search_->text().trimmed();
    for (GraphView* graph : graphs_) {
        for (const NodeId node : graph->search(text)) found_.emplace_back(graph, node);
    }
    count_->setText(text.isEmpty() ? QString() : QString("%1 found").arg(found_.size()));
}

void GraphToolbar::step() {
    if (found_.empty()) return;
    const auto [graph, node] = found_[next_];
    count_->setText(QString("%1 of %2").arg(next_ + 1).arg(found_.size()));
    next_ = (next_ + 1) % found_.size();
    Q_EMIT stepped(graph, node);
}

void GraphToolbar::exportGraph(QWidget* opener) {
    if (graphs_.size() == 1) {
        graphs_.front()->exportWithDialog();
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (GraphView* graph : graphs_)
        menu->addAction(graph->accessibleName() + "…", graph, &GraphView::exportWithDialog);
    menu->popup(opener->mapToGlobal(opener->rect().bottomLeft()));
}

}  // namespace tailscope::ui
