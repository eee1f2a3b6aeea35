#include "ui/pages/programs/turn_view.h"

#include <QBoxLayout>
#include <QPainter>
#include <QSplitter>
#include <algorithm>
#include <utility>

#include "core/program/reader.h"
#include "ui/graph/program_colours.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QIcon dotOf(const QColor& colour) {
    QPixmap dot(40, 40);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(dot.rect());
    painter.end();
    QIcon icon(dot);
    icon.addPixmap(dot, QIcon::Selected);
    return icon;
}

QString titleOfGold(const Outcome* outcome) {
    if (outcome == nullptr || !(outcome->right || outcome->prediction.missing)) return "Gold";
    return outcome->right ? "Gold, which the prediction matches"
                          : "Gold; the parser gave no answer";
}

}  // namespace

TurnView::TurnView() : gold_{new ProgramPane("Gold")}, predicted_{new ProgramPane("Predicted")} {
    list_->setAccessibleName("Mistakes");
    setRole(list_, "notes");
    list_->setWordWrap(true);
    list_->setIconSize({10, 10});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    QWidget* dialogueCard = card(dialogue_, 6, 3);
    for (QWidget* half : {dialogueCard, listCard_}) {
        half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        half->setMinimumHeight(48);
    }
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(8);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(panel(row({{dialogueCard, 1}, {listCard_, 1}}, 8)));
    splitter->addWidget(panel(row({{gold_.pane, 1}, {predicted_.pane, 1}}, 8)));
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({82, 400});
    setLayout(column({splitter}));

    for (const Side* side : {&gold_, &predicted_}) {
        connect(side->pane, &ProgramPane::selected, this,
                [this, side](std::optional<NodeId> node) { selectFrom(*side, node); });
        connect(side->pane, &ProgramPane::editWanted, this, &TurnView::editWanted);
        QSplitter* own = side->pane->splitter();
        QSplitter* other = (side == &gold_ ? predicted_ : gold_).pane->splitter();
        connect(own, &QSplitter::splitterMoved, this, [own, other] {
            if (own->orientation() == other->orientation()) other->setSizes(own->sizes());
        });
    }
    connect(dialogue_, &DialogueBox::picked, this, &TurnView::pickWords);
    const auto selectMistake = [this] {
        const int at = list_->currentRow();
        if (at >= 0) selectBoth(mistakes_[at].gold, mistakes_[at].predicted);
    };
    connect(list_, &QListWidget::currentRowChanged, this, selectMistake);
    connect(list_, &QListWidget::clicked, this, selectMistake);
}

void TurnView::present(const Example& turn, const Outcome* outcome) {
    const bool differs = outcome != nullptr && !outcome->right && !outcome->prediction.missing;
    const std::string prediction = differs ? outcome->prediction.program : std::string();
    const std::optional<Program> gold = tryReadProgram(turn.program);
    const std::optional<Program> predicted = tryReadProgram(prediction);
    ProgramDifference difference;
    if (gold && predicted) {
        difference = differenceOf(*gold, *predicted);
    } else if (differs) {
        difference.mistakes = mistakesOf(turn.program, prediction);
    }
    list_->clear();
    mistakes_ = std::move(difference.mistakes);
    gold_.matches = std::move(difference.gold);
    predicted_.matches = std::move(difference.predicted);

    dialogue_->setExample(turn);
    for (const auto& [side, program] :
         {std::pair(&gold_, gold), std::pair(&predicted_, predicted)}) {
        side->parses = program.has_value();
        side->copies = program ? findCopies(*program, dialogue_->turns()) : std::vector<Copy>();
    }
    std::vector<Copy> copies = gold_.copies;
    copies.insert(copies.end(), predicted_.copies.begin(), predicted_.copies.end());
    dialogue_->setCopies(std::move(copies));

    gold_.pane->present(titleOfGold(outcome), turn.program, gold_.matches);
    predicted_.pane->present("Predicted", prediction, predicted_.matches);
    predicted_.pane->setVisible(differs);
    setForm(form_);
    showMistakes();
}

void TurnView::setForm(ProgramForm form) {
    form_ = form;
    gold_.pane->arrange(form, predicted_.pane->isHidden());
    predicted_.pane->arrange(form, false);
}

std::vector<GraphView*> TurnView::graphs() const {
    std::vector<GraphView*> graphs;
    for (const Side* side : {&gold_, &predicted_}) {
        if (side->parses) graphs.push_back(side->pane->graph());
    }
    return graphs;
}

void TurnView::select(const GraphView* graph, std::optional<NodeId> node) {
    selectFrom(graph == gold_.pane->graph() ? gold_ : predicted_, node);
}

void TurnView::showMistakes() {
    for (const Mistake& mistake : mistakes_) {
        auto* item =
            new QListWidgetItem(dotOf(colourOf(mistake.kind)), qt(describe(mistake)), list_);
        item->setToolTip(asRichText(item->text()));
    }
    listCard_->setVisible(!mistakes_.empty());
}

void TurnView::selectFrom(const Side& side, std::optional<NodeId> node) {
    const std::optional<NodeId> partner =
        node && *node < side.matches.size() ? side.matches[*node].partner : std::nullopt;
    list_->clearSelection();
    if (&side == &gold_) {
        selectBoth(node, partner);
    } else {
        selectBoth(partner, node);
    }
}

void TurnView::selectBoth(std::optional<NodeId> gold, std::optional<NodeId> predicted) {
    std::vector<Copy> copies;
    for (const auto& [side, node] : {std::pair(&gold_, gold), std::pair(&predicted_, predicted)}) {
        side->pane->select(node);
        std::ranges::copy_if(side->copies, std::back_inserter(copies),
                             [&node](const Copy& copy) { return copy.node == node; });
    }
    dialogue_->highlight(std::move(copies));
}

void TurnView::pickWords(std::size_t turn, std::size_t offset) {
    if (const std::optional<NodeId> node = copierAt(gold_.copies, turn, offset)) {
        selectFrom(gold_, node);
    } else {
        selectFrom(predicted_, copierAt(predicted_.copies, turn, offset));
    }
}

}  // namespace tailscope::ui
