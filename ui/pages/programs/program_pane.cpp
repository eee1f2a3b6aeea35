#include "ui/pages/programs/program_pane.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <utility>

#include "ui/programs/program_text.h"

namespace tailscope::ui {

ProgramPane::ProgramPane(const QString& side)
    : splitter_(new QSplitter(Qt::Vertical)), text_(new ProgramText(side + " program")) {
    setRole(this, "card");
    // Two panes share the width equally, whatever they hold.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    graph_->setAccessibleName(side + " graph");
    QPushButton* edit = button("Edit", [this] { Q_EMIT editWanted(source_); }, "link");
    edit->setAccessibleName("Edit the " + side.toLower() + " program");
    edit->setToolTip("Try changes on a copy, in the editor.");
    setRole(splitter_, "ruled");
    splitter_->setHandleWidth(1);
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(graph_);
    splitter_->addWidget(text_);
    splitter_->setSizes({2000, 1000});
    QLayout* layout = column({padded(row({{title_, 1}, edit}), 5, 0), error_, {splitter_, 1}}, 0);
    layout->setContentsMargins(6, 1, 6, 6);
    setLayout(layout);

    connect(graph_, &GraphView::selected, text_, &CodeBox::select);
    connect(text_, &CodeBox::selected, graph_, &GraphView::select);
    connect(graph_, &GraphView::selected, this, &ProgramPane::selected);
    connect(text_, &CodeBox::selected, this, &ProgramPane::selected);
}

void ProgramPane::present(const QString& title, const std::string& source,
                          std::vector<NodeMatch> matches) {
    source_ = source;
    title_->setText(title);
    text_->present(source, matches);
    error_->setVisible(text_->error().has_value());
    if (text_->error()) {
        error_->setText(text_->error()->what());
        graph_->setMessage("This program does not parse.");
    } else {
        graph_->setProgram(*text_->program(), std::move(matches));
    }
}

void ProgramPane::arrange(ProgramForm form, bool isAlone) {
    const bool parses = text_->program().has_value();
    graph_->setVisible(parses && form != ProgramForm::Text);
    text_->setVisible(!parses || form != ProgramForm::Graph);
    const Qt::Orientation orientation = isAlone ? Qt::Horizontal : Qt::Vertical;
    if (splitter_->orientation() == orientation) return;
    splitter_->setOrientation(orientation);
    splitter_->setSizes({isAlone ? 1400 : 2000, 1000});
}

void ProgramPane::select(std::optional<NodeId> node) {
    if (!text_->program()) return;
    graph_->select(node);
    text_->select(node);
}

}  // namespace tailscope::ui
