#pragma once

#include <QWidget>
#include <memory>
#include <string>
#include <vector>

#include "core/learn/parser/parser.h"
#include "ui/pages/programs/program_pane.h"

class QCheckBox;
class QLineEdit;
class QListWidget;

namespace tailscope::ui {

class ContentOrEmpty;
class Requests;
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
    QLineEdit* previous_;
    QLineEdit* reply_;
    QLineEdit* turn_;
    QCheckBox* constraints_;
    QListWidget* list_;
    ProgramPane* pane_;
    ContentOrEmpty* answerOrHint_ = nullptr;
    Requests* loading_;
    Requests* parsing_;

    std::string runKey_ = "?";
    std::shared_ptr<const Parser> parser_;
    Example suggestion_;
    std::vector<Parse> parses_;
    ProgramForm form_ = ProgramForm::Both;
};

}  // namespace tailscope::ui
