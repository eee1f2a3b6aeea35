#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/findings/findings.h"
#include "ui/editing/decision_log.h"
#include "ui/frame/shell.h"
#include "ui/jobs/requests.h"
#include "ui/pages/page.h"
#include "ui/pages/review/queue/queue.h"
#include "ui/pages/review/review_panel.h"
#include "ui/widgets/parts.h"

class QMenu;

namespace tailscope::ui {

class AppliedView;
struct LoadedDataset;

/// Finds mislabelled examples: shows the review queues, and applies decisions as a new version.
class ReviewPage : public Page {
public:
    explicit ReviewPage(Shell& shell);

    /// Selects the queue for a finding's next step, and opens its editor once the queue is shown.
    void begin(const NextStep& step);
    void showDecisions();
    void focusSearch() override { panel_->focusSearch(); }

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Sheets = std::vector<std::filesystem::path>;

    void connectParts();
    void takeData(const std::shared_ptr<const LoadedDataset>& data);

    [[nodiscard]] bool reviewsLog() const;
    /// Whether the data has programs and no intents.
    [[nodiscard]] bool reviewsPrograms() const;
    void fitToData();
    void listProposers();

    /// Null on the Decisions tab.
    [[nodiscard]] const QueueInfo* chosenQueue() const;
    void showTab();
    void loadQueue();
    void present(const QueuePtr& queue);
    void showCounts();
    void offerNextStep();

    QMenu* makeMenu();

    void makeTestSet();
    void checkAndApply(const Sheets& sheets);
    void apply(const Sheets& sheets);
    void showApplied(const DatasetRef& version);
    void leaveApplied();

    DecisionLog* log_ = new DecisionLog(shell().decisions(), this);
    QTabBar* tabs_ = new QTabBar;
    QLabel* triggers_ = shortLabel({}, "muted");
    QComboBox* symbols_ = comboBox("Label");
    QComboBox* splits_ = comboBox("Rows to review");
    QComboBox* proposers_ = comboBox("Labels proposed by");
    QPushButton* testSet_;
    QPushButton* apply_;
    QPushButton* more_ = button("More", {}, "", "down");
    ReviewPanel* panel_ = new ReviewPanel(*log_);
    AppliedView* applied_;
    QStackedWidget* views_ = new QStackedWidget;
    Requests* queues_ = new Requests(this);
    Requests* checks_ = reportedRequests(shell(), this);
    QTimer* ticker_ = new QTimer(this);

    std::shared_ptr<const LoadedDataset> data_;  ///< Null unless it is the latest version.
    OutOfFoldPtr outOfFold_;
    bool ranksByNgrams_ = false;
    std::string sheetEncoding_;
    std::string splitsOf_;  ///< The name of the data set whose splits are listed.
    std::vector<Symbol> listedSymbols_;
    Rows confirmedRemovals_;
    bool isApplying_ = false;
    std::optional<NextStep> step_;
    std::optional<DatasetRef> appliedVersion_;  ///< Set while this version's changes are shown.
};

}  // namespace tailscope::ui
