#include "ui/dialogs/runs/cluster_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/cluster/cluster_studies.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/list_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

struct Status {
    std::vector<std::string> names;
    ClusterStudy study;
};

ViewTable tableOf(const ClusterStudy& study) {
    ViewTable table{.columns = {{"Model"}, {"State"}, {"Task"}, {"Why"}}, .stretch = 3};
    for (const ClusterRun& run : study.runs) {
        const QString log = run.log.empty() ? "" : "\nLog: " + textOfPath(run.log);
        table.rows.push_back(
            {{{.text = qt(run.title), .tooltip = qt(run.title)},
              {qt(nameOf(run.state))},
              {qt(run.job)},
              {.text = qt(run.detail), .tooltip = (qt(run.detail) + log).trimmed()}}});
    }
    return table;
}

class ClusterDialog : public ListDialog {
public:
    ClusterDialog(Shell& shell, QWidget* parent, std::string study)
        : ListDialog(shell, parent, "Studies on the cluster"), name_(std::move(study)) {
        studies_->setMinimumWidth(220);
        studies_->setPlaceholderText("None yet");
        setContent(column({paragraph("They go on when this window is closed. Collect stores the "
                                     "runs that have finished.",
                                     "muted"),
                           row({studies_, {summary_, 1}}, 14),
                           {card(runs_), 1}}),
                   row({collect_, resubmit_, cancel_}, 8));
        connect(studies_, &QComboBox::textActivated, this, [this](const QString& name) {
            name_ = name.toStdString();
            refresh();
        });
        auto* timer = new QTimer(this);
        timer->callOnTimeout(this, [this] {
            if (isActive_ && !requests().isPending()) refresh();
        });
        timer->start(10'000);
        for (QPushButton* action : {collect_, resubmit_, cancel_}) action->setEnabled(false);
        ClusterDialog::refresh();
    }

protected:
    void refresh() override {
        requests().ask(
            [path = shell().state().path(), name = name_](const Task& /*task*/) {
                const Workspace workspace(path);
                Status status{clusterStudies(workspace)};
                if (!status.names.empty())
                    status.study = statusOf(workspace, std::ranges::count(status.names, name) > 0
                                                           ? name
                                                           : status.names[0]);
                return status;
            },
            [this](const Status& status) { present(status); });
    }

private:
    void present(const Status& status) {
        const ClusterStudy& study = status.study;
        name_ = study.name;
        isActive_ = study.isActive();
        studies_->clear();
        for (const std::string& name : status.names) studies_->addItem(qt(name));
        studies_->setCurrentIndex(studies_->findText(qt(name_)));
        summary_->setText(
            status.names.empty()
                ? "To submit one, choose Run a study under Advanced on the Train page."
                : qt(study.summary()));
        runs_->setTable(tableOf(study));
        const auto isUnsubmitted = [](const ClusterRun& run) {
            return run.state == ClusterState::Queued && run.job.empty();
        };
        collect_->setEnabled(study.count(ClusterState::Finished) > 0 ||
                             std::ranges::any_of(study.runs, isUnsubmitted));
        resubmit_->setEnabled(study.count(ClusterState::Failed) > 0);
        cancel_->setEnabled(isActive_);
    }

    void cancel() {
        start("Cancel " + qt(name_), [name = name_](Workspace& workspace, const Task& /*task*/) {
            cancelStudy(workspace, name);
            return QString("Cancelled. Running tasks save their checkpoints, and then end.");
        });
    }

    std::string name_;
    bool isActive_ = false;
    QComboBox* studies_ = comboBox("Study");
    QLabel* summary_ = shortLabel("Asking Slurm…", "strong");
    FigureTable* runs_ = new FigureTable("Runs on the cluster", 32);
    QPushButton* collect_ = button(
        "Collect",
        [this] {
            start("Collect " + qt(name_), [name = name_](Workspace& workspace, const Task& task) {
                return qt("Stored " + counted(collectStudy(workspace, name, task), "run") + '.');
            });
        },
        "primary");
    QPushButton* resubmit_ = button("Resubmit what failed", [this] {
        start("Resubmit " + qt(name_), [name = name_](Workspace& workspace, const Task& task) {
            return qt("Submitted " + counted(resubmitStudy(workspace, name, task), "run") +
                      " again.");
        });
    });
    QPushButton* cancel_ = button("Cancel the tasks…", [this] {
        confirm(this, windowTitle(),
                "Cancel all the queued and running tasks of " + qt(name_) + '?', "Cancel them",
                [this] { cancel(); });
    });
};

}  // namespace

void openClusterDialog(Shell& shell, QWidget* parent, const std::string& study) {
    (new ClusterDialog(shell, parent, study))->open();
}

}  // namespace tailscope::ui
