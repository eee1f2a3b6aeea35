#pragma once

#include <QFrame>
#include <QListWidget>
#include <QWidget>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "core/program/copies.h"
#include "ui/pages/programs/program_pane.h"
#include "ui/programs/dialogue_box.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// One turn: its dialogue, its gold program and, if different, the predicted program with its
/// mistakes. The selection is shared between them.
class TurnView : public QWidget {
    Q_OBJECT

public:
    TurnView();

    void present(const Example& turn, const Outcome* outcome);
    void setForm(ProgramForm form);

    /// The graphs whose programs parse, gold first.
    [[nodiscard]] std::vector<GraphView*> graphs() const;

    void select(const GraphView* graph, std::optional<NodeId> node);

Q_SIGNALS:
    void editWanted(const std::string& source);

private:
    struct Side {
        ProgramPane* pane = nullptr;
        std::vector<NodeMatch> matches;
        std::vector<Copy> copies;
        bool parses = false;
    };

    void showMistakes();
    void selectFrom(const Side& side, std::optional<NodeId> node);
    void selectBoth(std::optional<NodeId> gold, std::optional<NodeId> predicted);
    void pickWords(std::size_t turn, std::size_t offset);

    DialogueBox* dialogue_ = new DialogueBox;
    QListWidget* list_ = new QListWidget;
    QWidget* listCard_ = card(list_, 8, 6);
    Side gold_;
    Side predicted_;
    std::vector<Mistake> mistakes_;
    ProgramForm form_ = ProgramForm::Both;
};

}  // namespace tailscope::ui
