#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>

#include "core/store/run.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_card.h"

namespace tailscope::ui {

class Shell;

/// A run's loss, and its accuracy on dev by segment; or, for the few-shot learner, its accuracy
/// against the number of examples.
class Curves : public QWidget {
public:
    explicit Curves(Shell& shell);

    /// `run` is null during training.
    void present(const Curve& curve, const Run* run);

    /// A throttled `present`, for a run in training.
    void presentSoon(const Curve& curve);

    void presentNothing(const QString& aboutLoss, const QString& aboutAccuracy);

private:
    void showCards(bool hasLoss, bool isFewShot);
    [[nodiscard]] Chart lossChart(const Curve& curve) const;
    [[nodiscard]] Chart accuracyChart(const Curve& curve, const Run* run) const;
    [[nodiscard]] Chart learningChart(const Curve& curve, const Run* run) const;
    [[nodiscard]] Series accuracyLine(const Curve& curve, Segment segment, const Run* run) const;
    [[nodiscard]] std::function<void()> devOpener(Segment segment, const Run* run) const;

    Shell& shell_;
    ChartCard* loss_ = new ChartCard("Loss");
    ChartCard* accuracy_ = new ChartCard("Accuracy on dev");
    ChartCard* learning_ = new ChartCard("Accuracy as examples are added");
    QTimer redraw_;
    Curve waiting_;
};

}  // namespace tailscope::ui
