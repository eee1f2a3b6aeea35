#pragma once

#include <QFrame>
#include <QWidget>
#include <functional>

#include "core/data/dataset.h"
#include "ui/jobs/requests.h"
#include "ui/pages/data/difference_view.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope {
struct AppliedReview;
}

namespace tailscope::ui {

class Shell;

/// What a review changed, and the button that measures whether that helped.
class AppliedView : public QWidget {
public:
    AppliedView(Shell& shell, std::function<void()> onBack);

    void present(const AppliedReview& review);

    /// Shows the changes in an existing version.
    void present(const Dataset& version, const QString& summary = {});

    void takeFocus();

private:
    void showVersion(const DatasetRef& version);
    void offerRetraining(bool offered);
    void estimate();
    void retrain();

    Shell& shell_;
    DatasetRef before_;
    DatasetRef after_;
    QLabel* title_ = shortLabel({}, "title");
    QLabel* text_ = paragraph({}, "muted");
    QLabel* time_ = label({}, "small");
    QPushButton* back_;
    QPushButton* retrain_;
    FigureTable* disagreements_ = new FigureTable("Disagreements");
    QWidget* disagreementsCard_;
    DifferenceView* difference_ = new DifferenceView(shell_);
    QWidget* differenceCard_ = card(difference_);
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
