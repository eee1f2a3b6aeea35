#pragma once

#include <QWidget>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/data/decision.h"
#include "ui/pages/review/editing/row_editor.h"
#include "ui/pages/review/queue/queue.h"

class QLabel;
class QStackedWidget;

namespace tailscope::ui {

class ContentOrEmpty;
class DecisionLog;
class FigureTable;
class KeyButton;
class QueueTable;
class SimilarRows;
class TurnEditor;
class GoldTurn;
struct EmptyState;
struct LoadedDataset;

/// Where the reviewer works: a queue, the evidence on its current row, and what can be done to it.
class ReviewPanel : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPanel(DecisionLog& log);

    void setData(std::shared_ptr<const LoadedDataset> data);

    // It shows one of these three at a time.
    void showQueue(QueuePtr queue, const QString& advice);
    void showDecisions();
    void showEmpty(const EmptyState& state);

    /// Null unless one is shown.
    [[nodiscard]] const QueuePtr& queue() const { return queue_; }

    /// Does what the key stands for; false if that is nothing.
    bool press(const QKeyEvent& key);
    void takeFocus();

Q_SIGNALS:
    /// An undone row is open again, and the queue was made without it.
    void queueOutdated();
    /// The reviewer has seen what removing these rows would do.
    void removalConfirmed(const tailscope::Rows& rows);

private:
    using Decide = std::function<void(const ReviewItem&, std::vector<Decision>&)>;

    QWidget* makeActions();
    void setQueue(QueuePtr queue);
    void followLog();
    void followCursor();
    void showTurn();
    void fitActions();
    [[nodiscard]] QString suggestion() const;

    /// On every chosen row, as one batch.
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

    void keep();
    void accept();
    void takeRivals();
    void relabel();
    void relabelAs(const std::function<std::string(const ReviewItem&)>& intentOf);
    void edit();
    void editNext();
    void remove();
    void add();
    void rename();
    void undo();

    DecisionLog& log_;
    std::shared_ptr<const LoadedDataset> data_;
    QueuePtr queue_;
    std::deque<Example> toEdit_;
    bool editsPrograms_ = false;  ///< Of those rows, rather than their intents.
    std::string wantedRow_;       ///< The id that the next queue opens on.

    QLabel* advice_;
    QueueTable* table_;
    FigureTable* decisions_;
    QStackedWidget* lists_;
    ContentOrEmpty* content_;
    SimilarRows* similar_;
    GoldTurn* turn_;
    RowEditor* editor_;
    TurnEditor* turnEditor_;
    QWidget* work_ = nullptr;
    QWidget* actions_ = nullptr;
    std::vector<KeyButton*> onRows_;
    KeyButton* accept_ = nullptr;
    KeyButton* relabel_ = nullptr;
    KeyButton* add_ = nullptr;
    KeyButton* merge_ = nullptr;
    KeyButton* undo_ = nullptr;
};

}  // namespace tailscope::ui
