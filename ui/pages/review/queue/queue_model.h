#pragma once

#include <QString>
#include <cstdint>
#include <vector>

#include "ui/editing/pending.h"
#include "ui/models/rows_model.h"
#include "ui/pages/review/queue/queue.h"
#include "ui/style/label_fitter.h"

namespace tailscope::ui {

enum class QueueColumn : std::uint8_t { Text, Intent, OutOfFoldPrediction, Decision };

/// A cell's text, and what follows it in smaller type.
struct QueueCell {
    QString text;
    QString detail;
};

class QueueModel : public RowsModel {
public:
    QueueModel();

    void setQueue(QueuePtr queue);
    void setPending(PendingPtr pending);
    void setSearch(const std::string& text);
    [[nodiscard]] const LabelFitter& intents() const { return intents_; }

    [[nodiscard]] const ReviewItem& itemAt(int position) const { return *order_[position]; }
    [[nodiscard]] const Example& exampleAt(int position) const {
        return queue_->exampleOf(itemAt(position));
    }
    [[nodiscard]] const Decision* decisionAt(int position) const {
        return pending_->on(exampleAt(position));
    }
    [[nodiscard]] QueueCell cellAt(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    /// Column -1 restores the original order, most suspicious first.
    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] std::function<QStringList(int)> snapshot() const override;
    [[nodiscard]] ChosenRows sourceOf(int position) const override;

private:
    void arrange();

    QueuePtr queue_;
    std::string search_;  ///< Case folded.
    LabelFitter intents_;
    PendingPtr pending_ = std::make_shared<const Pending>();
    std::vector<const ReviewItem*> order_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

}  // namespace tailscope::ui
