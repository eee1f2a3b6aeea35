#pragma once

#include <QWidget>

#include "ui/pages/review/queue/queue.h"

namespace tailscope::ui {

class NeighbourList;
class Requests;

/// The training rows that are most like one in a queue: under its own label, and under the other.
/// For a program, only those that have the function.
class SimilarRows : public QWidget {
public:
    SimilarRows();

    /// `item` may be null.
    void present(const QueuePtr& queue, const ReviewItem* item);

private:
    NeighbourList* own_;
    NeighbourList* other_;
    Requests* requests_;
};

}  // namespace tailscope::ui
