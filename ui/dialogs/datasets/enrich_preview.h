#pragma once

#include <QTimer>
#include <QWidget>
#include <memory>

#include "core/workbench/datasets.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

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

    QLabel* summary_ = paragraph();
    QLabel* caution_ = paragraph({}, "badge");
    QPushButton* action_;
    FigureTable* sizes_ = new FigureTable("Segments to be", 26);
    Requests* requests_ = new Requests(this);
    QTimer* ticker_ = new QTimer(this);
};

}  // namespace tailscope::ui
