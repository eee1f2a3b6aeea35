#pragma once

#include <QWidget>
#include <memory>

#include "core/workbench/datasets.h"

class QLabel;
class QPushButton;
class QTimer;

namespace tailscope::ui {

class FigureTable;
class Requests;

/// Previews an `EnrichRequest`: how well the source matches, and the segment sizes. Stores nothing.
class EnrichPreview : public QWidget {
public:
    explicit EnrichPreview(DatasetPtr source);

    /// `start` computes the preview immediately. `offer` shows `note` and a Preview button.
    void start(const EnrichRequest& request);
    void offer(const EnrichRequest& request, const QString& note);

    /// Discards the request and its result, and shows only `note`.
    void clear(const QString& note);

    /// Null unless a finished preview is shown.
    [[nodiscard]] const std::shared_ptr<const Enrichment>& result() const { return result_; }

private:
    struct Answer;

    void present(const Answer& answer);

    DatasetPtr source_;
    EnrichRequest request_;
    std::shared_ptr<const Enrichment> result_;

    QLabel* summary_;
    QLabel* caution_;
    QPushButton* action_;
    FigureTable* sizes_;
    Requests* requests_;
    QTimer* ticker_;
};

}  // namespace tailscope::ui
