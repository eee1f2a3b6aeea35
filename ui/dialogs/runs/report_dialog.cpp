#include "ui/dialogs/runs/report_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <ranges>

#include "core/workbench/datasets/outputs.h"
#include "core/workbench/evaluation/verdicts.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

class ReportDialog : public JobDialog {
public:
    ReportDialog(Shell& shell, QWidget* parent) : JobDialog(shell, parent, "Save a report") {
        const WorkspaceState& state = shell.state();
        request_.dataset = state.data()->dataset->ref;
        QString subject = qt(request_.dataset.toString());
        if (const Run* run = state.run()) {
            request_.run = run->id;
            subject = qt(run->title) + ", on " + subject;
            for (const Run& other : state.runs() | std::views::reverse) {
                if (other.id == run->id || other.dataset.name != run->dataset.name ||
                    !other.scores.contains(run->mainSplit())) {
                    continue;
                }
                baseline_->addItem(qt(other.dataset.toString() + "  ·  " + other.title + "  ·  " +
                                      other.id.substr(0, 6)),
                                   qt(other.id));
            }
        }
        QFormLayout* fields = form({baseline_});
        fields->setRowVisible(baseline_, baseline_->count() > 1);
        masks_->setChecked(true);
        setContent("One HTML file with the findings, charts and worst examples of " + subject +
                       ". It opens in any browser, and loads nothing.",
                   column({fields, explained(masks_,
                                             "The report quotes utterances, and may travel "
                                             "further than the data does.")},
                          14),
                   "Save as…");
    }

protected:
    void submit() override {
        request_.baseline = baseline_->currentData().toString().toStdString();
        request_.masks = masks_->isChecked();
        askWhereToSave(this, "Save a report", qt(request_.dataset.name) + "-report.html",
                       [this](const std::filesystem::path& path) { write(path); });
    }

private:
    void write(const std::filesystem::path& path) {
        request_.output = path;
        start({.title = "Save " + textOfPath(path.filename()),
               .work = [request = request_](Workspace& workspace, const Task& task) {
                   checkOutput(workspace, request.output);
                   writeReport(workspace, request, task);
                   return Continuation();
               }});
    }

    HtmlReportRequest request_;
    QComboBox* baseline_ = narrowBox("Compare with", {"No other run"});
    QCheckBox* masks_ = new QCheckBox("Mask e-mail addresses and long numbers");
};

}  // namespace

void openReportDialog(Shell& shell, QWidget* parent) {
    if (shell.state().data()) {
        (new ReportDialog(shell, parent))->open();
    } else {
        Q_EMIT shell.problemFound("There is nothing to report on yet. Import some data first.");
    }
}

}  // namespace tailscope::ui
