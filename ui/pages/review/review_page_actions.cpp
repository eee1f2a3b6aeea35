// The Review page's outputs: sheets to share, a new version, or a test set.

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/error.h"
#include "core/workbench/review/reviews.h"
#include "ui/dialogs/datasets/test_set_dialog.h"
#include "ui/dialogs/files.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/decisions/applied_view.h"
#include "ui/pages/review/decisions/removal_dialog.h"
#include "ui/pages/review/decisions/share_dialog.h"
#include "ui/pages/review/review_page.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/open_choice.h"

namespace tailscope::ui {
namespace {

/// The rows that applying would remove.
Rows removalsOf(Workspace& workspace, const Dataset& dataset, const Paths& sheets,
                const std::string& encoding, const Task& task) {
    std::vector<Decision> decisions;
    const auto versionOf = [&workspace](const DatasetRef& ref) { return workspace.dataset(ref); };
    for (const auto& sheet : sheets)
        std::ranges::move(readSheet(sheet, dataset, versionOf, task, {}, encoding),
                          std::back_inserter(decisions));
    std::ranges::move(workspace.decisions(dataset.ref.name), std::back_inserter(decisions));
    return Pending(std::move(decisions)).removedRows(dataset);
}

}  // namespace

QMenu* ReviewPage::makeMenu() {
    auto* menu = new QMenu(this);
    QAction* sharing = menu->addAction("Share this queue as sheets…", this, [this] {
        openShareDialog(shell(), this, panel_->openRows());
    });
    menu->addAction("Apply filled-in sheets…", this, [this] {
        askWhatToOpen(this, "Apply filled-in sheets", QFileDialog::ExistingFiles,
                      "Sheets (*.csv *.tsv *.txt)",
                      [this](const Paths& sheets) { checkAndApply(sheets); });
    });
    QMenu* encodings = menu->addMenu("Encoding of the sheets");
    auto* oneOf = new QActionGroup(encodings);
    std::vector<std::string> names = commonEncodings();
    names.insert(names.begin(), "UTF-8");
    for (const std::string& name : names) {
        QAction* choice = oneOf->addAction(
            encodings->addAction(qt(name), this, [this, name] { sheetEncoding_ = name; }));
        choice->setCheckable(true);
        choice->setChecked(name == names.front());
    }
    QAction* changes = menu->addAction("Last changes, and retraining", this, [this] {
        applied_->present(*data_->dataset);
        showApplied(data_->dataset->ref);
    });
    menu->addAction("Rank by n-grams alone", this,
                    [this](bool isOn) {
                        ranksByNgrams_ = isOn;
                        outOfFold_.reset();
                        showTab();
                    })
        ->setCheckable(true);
    connect(menu, &QMenu::aboutToShow, this, [this, sharing, changes] {
        sharing->setEnabled(panel_->queue() && !panel_->queue()->items.empty());
        changes->setEnabled(data_->dataset->ref.version > 1 && !reviewsLog());
    });
    return menu;
}

void ReviewPage::makeTestSet() {
    log_->whenSaved([this] {
        const std::vector<Run>& runs = shell().state().runs();
        const auto run =
            std::ranges::find(runs, proposers_->currentData().toString().toStdString(), &Run::id);
        openTestSetDialog(shell(), this, run != runs.end() ? run->dataset.name : "");
    });
}

void ReviewPage::checkAndApply(const Sheets& sheets) {
    log_->whenSaved([this, sheets] {
        if (!data_ || isApplying_) return;
        if (reviewsLog()) {  // A log trains no model, so removals need no check.
            apply(sheets);
            return;
        }
        checks_->ask(
            shell().state().path(),
            [dataset = data_->dataset, sheets, encoding = sheetEncoding_](Workspace& workspace,
                                                                          const Task& task) {
                try {
                    return removalsOf(workspace, *dataset, sheets, encoding, task);
                } catch (const InputError& error) {
                    throw InputError(
                        qt(error.what())
                            .replace("--encoding", "“Encoding of the sheets”, under More")
                            .toStdString());
                }
            },
            [this, sheets](const Rows& removed) {
                if (removed.size() < massRemoval ||
                    std::ranges::includes(confirmedRemovals_, removed)) {
                    apply(sheets);
                } else {
                    warnOfRemoval(this, {data_->dataset, outOfFold_, removed}, "Apply anyway",
                                  [this, sheets] { apply(sheets); });
                }
            });
    });
}

void ReviewPage::apply(const Sheets& sheets) {
    if (!data_) return;
    const std::string name = data_->dataset->ref.name;
    isApplying_ = true;
    showEmpty({"review", "Applying the decisions…"});
    Job job{.title = qt("Apply the review of " + name),
            .isShort = true,
            .work = [this, name, sheets, encoding = sheetEncoding_](
                        Workspace& workspace, const Task& task) -> Continuation {
                return [this, review = applyReview(workspace, name, sheets, task, encoding)] {
                    if (!isLog(*review.after) || !review.disagreements.empty()) {
                        applied_->present(review);
                        showApplied(review.after->ref);
                    }
                    shell().state().select(review.after->ref);
                };
            }};
    job.onEnd = [this](const JobEnd& end) {
        isApplying_ = false;
        showContent();
        // After a success, the pending reload of the state calls `refresh`.
        if (end.status != JobEnd::Status::Done) refresh();
        showTab();
        if (appliedVersion_) applied_->takeFocus();
        return false;
    };
    log_->whenSaved([this, job] { shell().start(job); });
}

void ReviewPage::showApplied(const DatasetRef& version) {
    appliedVersion_ = version;
    queues_->cancel();
    views_->setCurrentWidget(applied_);
    more_->hide();
    apply_->hide();
    showCounts();
    if (isVisible()) applied_->takeFocus();
}

void ReviewPage::leaveApplied() {
    appliedVersion_.reset();
    views_->setCurrentIndex(0);
    more_->show();
    apply_->show();
    showTab();
}

}  // namespace tailscope::ui
