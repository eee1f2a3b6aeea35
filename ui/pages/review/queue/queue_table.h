#pragma once

#include <string>
#include <vector>

#include "ui/editing/pending.h"
#include "ui/pages/review/queue/queue.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

class QueueModel;

/// A queue's rows, each with its out-of-fold prediction and the reviewer's decision.
class QueueTable : public TableView {
public:
    QueueTable();

    /// Keeps the current row if the new queue has it, and otherwise moves to the first.
    void setQueue(QueuePtr queue);
    void setPending(PendingPtr pending);

    /// The selected rows in display order, or the current row if none is selected.
    [[nodiscard]] std::vector<const ReviewItem*> chosen() const;
    [[nodiscard]] const ReviewItem* current() const;

    /// Moves to the next undecided row after the selection, wrapping around at the end.
    void advance();

    [[nodiscard]] std::vector<const ReviewItem*> onScreen() const;

    /// Moves to the first row below those on screen, and puts it at the top.
    void turnPage();

    /// Moves to the row with this id. Returns false if there is none.
    bool goTo(const std::string& id);

    void setSearch(const QString& text);

protected:
    void fitColumns() override;
    [[nodiscard]] bool editsRows() const override { return false; }

private:
    explicit QueueTable(QueueModel* model);

    void moveTo(int position);

    QueueModel* model_;
};

}  // namespace tailscope::ui
