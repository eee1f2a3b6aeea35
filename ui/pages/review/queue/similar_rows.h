#pragma once

#include <QWidget>

#include "ui/jobs/requests.h"
#include "ui/pages/review/queue/queue.h"

namespace tailscope::ui {

class NeighbourList;

/// The training rows most similar to a queue's row, under its own label and under the suggested
/// one. For a program, shows only the rows that have the function.
class SimilarRows : public QWidget {
public:
    SimilarRows();

    /// `item` may be null.
    void present(const QueuePtr& queue, const ReviewItem* item);

private:
    NeighbourList* own_;
    NeighbourList* other_;
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
