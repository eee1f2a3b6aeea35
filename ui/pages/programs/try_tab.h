#pragma once

#include <QCheckBox>
#include <QListWidget>
#include <QWidget>
#include <memory>
#include <string>
#include <vector>

#include "core/learn/parser/parser.h"
#include "ui/jobs/requests.h"
#include "ui/pages/programs/program_pane.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class ContentOrEmpty;
class Shell;
struct EmptyState;

/// Parses a turn as it is typed: the best program, and how each runner-up differs from it.
class TryTab : public QWidget {
    Q_OBJECT

public:
    explicit TryTab(Shell& shell);

    /// Loads the selected run's parser, unless it is already loaded.
    void followRun();

    /// Sets the turn that "Start from the selected turn" fills in.
    void suggest(const Example& turn);

    void setForm(ProgramForm form);

    [[nodiscard]] ProgramPane* pane() const { return pane_; }
    [[nodiscard]] std::vector<GraphView*> graphs() const;

Q_SIGNALS:
    /// Emitted when the result of `graphs` may have changed.
    void changed();

private:
    void takeSuggestion();
    void parse();
    void present(std::vector<Parse> parses);
    void showChosen();
    void showEmpty(const EmptyState& state);

    Shell& shell_;
    QLineEdit* previous_ = lineEdit("Previous turn", "What the user said before, if anything");
    QLineEdit* reply_ = lineEdit("Agent's reply", "What the agent replied");
    QLineEdit* turn_ = lineEdit("Try a turn", "Type what the user says");
    QCheckBox* constraints_ = new QCheckBox("Only programs that fit");
    QListWidget* list_ = new QListWidget;
    ProgramPane* pane_ = new ProgramPane("Parsed");
    ContentOrEmpty* answerOrHint_ = nullptr;
    Requests* loading_ = new Requests(this);
    Requests* parsing_ = new Requests(this);

    std::string runKey_ = "?";
    std::shared_ptr<const Parser> parser_;
    Example suggestion_;
    std::vector<Parse> parses_;
    ProgramForm form_ = ProgramForm::Both;
};

}  // namespace tailscope::ui
