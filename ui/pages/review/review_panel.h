#pragma once

#include <QStackedWidget>
#include <QWidget>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/data/decision.h"
#include "ui/editing/row_editor.h"
#include "ui/pages/review/queue/gold_turn.h"
#include "ui/pages/review/queue/queue.h"
#include "ui/pages/review/queue/queue_table.h"
#include "ui/pages/review/queue/similar_rows.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class DecisionLog;
class KeyButton;
class Requests;
class TurnEditor;
struct LoadedDataset;

/// Shows a queue, the evidence for its current row, and the buttons that decide on rows.
class ReviewPanel : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPanel(DecisionLog& log);

    void setData(std::shared_ptr<const LoadedDataset> data);

    // The panel shows one of these at a time.
    void showQueue(QueuePtr queue, const QString& advice);
    void showDecisions();
    void showEmpty(const EmptyState& state);
    void showProgress(Requests& requests, const EmptyState& state);

    /// Replaces the rows below those on screen by a newer queue's, unless the reviewer is editing.
    void continueWith(const Queue& newer);

    /// The shown queue without its decided rows.
    [[nodiscard]] QueuePtr openRows() const;

    /// Null unless a queue is shown.
    [[nodiscard]] const QueuePtr& queue() const { return queue_; }

    /// Runs the action for a shortcut key. Returns false if the key has none.
    bool press(const QKeyEvent& key);
    void takeFocus();
    void focusSearch();

    /// The action that is offered once no row of the queue is open.
    void setNextStep(EmptyState step);

    /// Each opens its editor, filled in.
    void addExampleOf(const std::string& intent);
    void proposeMerge(const std::string& from, const std::string& into);

Q_SIGNALS:
    /// Emitted when an undo reopens a row that is not in the current queue.
    void queueOutdated();
    /// Emitted when the reviewer confirms a mass removal after seeing its effect.
    void removalConfirmed(const tailscope::Rows& rows);

private:
    using Decide = std::function<void(const ReviewItem&, std::vector<Decision>&)>;

    QWidget* makeActions();
    void setQueue(QueuePtr queue);
    void followLog();
    void followCursor();
    void showTurn();
    void fitActions();
    void showProgressThroughQueue();
    void revert();
    [[nodiscard]] QString suggestion() const;

    /// Calls `decideOne` on each selected row, and records the decisions as one batch.
    void decide(const Decide& decideOne);
    [[nodiscard]] Example asDecided(const ReviewItem& item) const;
    [[nodiscard]] bool showsSample() const { return queue_ && queue_->proposals; }
    [[nodiscard]] bool showsPrograms() const;
    [[nodiscard]] bool isEditing() const;
    [[nodiscard]] std::vector<std::string> intents() const;
    void ask(RowEditor::Question question);
    void askForTurn(const QString& title, const Example& start,
                    Decision (*decisionOf)(const Example&));
    void afterEditor(bool answered);

    void record(std::vector<Decision> batch);
    void keep();
    void keepScreen();
    void accept();
    void takeRivals();
    void relabel();
    void relabelAs(const std::function<std::string(const ReviewItem&)>& intentOf);
    void edit(RowEditor::Mode mode = RowEditor::Mode::Text);
    void editNext();
    void remove();
    void add();
    void rename();
    void followUndo(const Decision& first);

    DecisionLog& log_;
    std::shared_ptr<const LoadedDataset> data_;
    QueuePtr queue_;
    std::deque<Example> toEdit_;
    bool editsPrograms_ = false;  ///< Whether `toEdit_` edits programs instead of intents.
    std::string wantedRow_;       ///< The id of the row to select in the next queue.

    RowEditor::Mode editMode_ = RowEditor::Mode::Text;
    EmptyState nextStep_;

    QLabel* advice_ = paragraph({}, "small");
    QLineEdit* search_ = searchBox("Search the queue", "Search");
    QPushButton* next_ = button({}, [this] { nextStep_.onAction(); }, "primary");
    QWidget* end_;
    QueueTable* table_ = new QueueTable;
    FigureTable* decisions_ = new FigureTable("Decisions");
    QStackedWidget* lists_ = new QStackedWidget;
    ContentOrEmpty* content_;
    SimilarRows* similar_ = new SimilarRows;
    GoldTurn* turn_ = new GoldTurn;
    RowEditor* editor_;
    TurnEditor* turnEditor_;
    QWidget* work_ = nullptr;
    QWidget* actions_ = nullptr;
    std::vector<KeyButton*> rowButtons_;
    KeyButton* accept_ = nullptr;
    KeyButton* relabel_ = nullptr;
    KeyButton* keepScreen_ = nullptr;
    KeyButton* add_ = nullptr;
    KeyButton* merge_ = nullptr;
    KeyButton* undo_ = nullptr;
    KeyButton* tag_ = nullptr;
    KeyButton* revert_ = nullptr;
};

}  // namespace tailscope::ui
