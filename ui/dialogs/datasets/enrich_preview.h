#pragma once

#include <QWidget>
#include <atomic>
#include <memory>

#include "core/workbench/datasets.h"

class QLabel;
class QPushButton;
class QTimer;

namespace tailscope::ui {

class FigureTable;
class Requests;

/// What a request would make of a data set: the match and the segments. It stores nothing.
class EnrichPreview : public QWidget {
public:
    explicit EnrichPreview(DatasetPtr source);

    /// Works it out at once, or shows `note` beside a button that does.
    void start(const EnrichRequest& request);
    void offer(const EnrichRequest& request, const QString& note);

    /// Forgets the request, and shows `note` alone.
    void clear(const QString& note);

    /// Null unless it is shown.
    [[nodiscard]] const std::shared_ptr<const Enrichment>& result() const { return result_; }

private:
    struct Answer;

    void present(const Answer& answer);

    DatasetPtr source_;
    EnrichRequest request_;
    std::shared_ptr<const Enrichment> result_;
    std::shared_ptr<std::atomic<double>> progress_;
    QLabel* summary_;
    QLabel* caution_;
    QPushButton* action_;
    FigureTable* sizes_;
    Requests* requests_;
    QTimer* ticker_;
};

}  // namespace tailscope::ui
