#pragma once

#include <string>
#include <vector>

#include "ui/pages/review/decisions/pending.h"
#include "ui/pages/review/queue/queue.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

class QueueModel;

/// A queue's rows, each with the model's opinion and the reviewer's decision. It leaves letters and
/// Delete to its parent, whose keys they are.
class QueueTable : public TableView {
public:
    QueueTable();

    /// The cursor stays on its row if that is still there, and else goes to the first.
    void setQueue(QueuePtr queue);
    void setPending(PendingPtr pending);

    /// In the order shown; the row under the cursor when none is selected.
    [[nodiscard]] std::vector<const ReviewItem*> chosen() const;
    [[nodiscard]] const ReviewItem* current() const;

    /// To the next undecided row after the chosen ones, going round at the end.
    void advance();

    /// False when the queue has no row with that id.
    bool goTo(const std::string& id);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    explicit QueueTable(QueueModel* model);

    [[nodiscard]] std::vector<int> chosenPositions() const;
    void moveTo(int position);

    QueueModel* model_;
};

}  // namespace tailscope::ui
