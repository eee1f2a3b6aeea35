#pragma once

#include <QWidget>
#include <functional>

#include "core/data/dataset.h"

class QLabel;
class QPushButton;

namespace tailscope {
struct AppliedReview;
}

namespace tailscope::ui {

class DifferenceView;
class FigureTable;
class Requests;
class Shell;

/// What a review changed, and the button that measures whether that helped.
class AppliedView : public QWidget {
public:
    AppliedView(Shell& shell, std::function<void()> onBack);

    void present(const AppliedReview& review);

    /// Shows the changes in an existing version.
    void present(const Dataset& version);

    void takeFocus();

private:
    void showVersion(const DatasetRef& version);
    void offerRetraining(bool offered);
    void estimate();
    void retrain();

    Shell& shell_;
    DatasetRef before_;
    DatasetRef after_;
    QLabel* title_;
    QLabel* text_;
    QLabel* time_;
    QPushButton* back_;
    QPushButton* retrain_;
    FigureTable* disagreements_;
    QWidget* disagreementsCard_;
    DifferenceView* difference_;
    QWidget* differenceCard_;
    Requests* requests_;
};

}  // namespace tailscope::ui
