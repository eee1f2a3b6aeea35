#include "ui/pages/train/study_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPointer>
#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/cluster/cluster_studies.h"
#include "core/workbench/cluster/slurm.h"
#include "core/workbench/runs/encoders.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/dialogs/runs/cluster_dialog.h"
#include "ui/frame/shell.h"
#include "ui/frame/study_job.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

struct StudyPreview {
    Study study;
    bool needsData = false;  ///< If true, the study cannot be planned until its data is fetched.
    bool hasSlurm = slurm::isInstalled();
    std::int64_t left = 0;
    QString headline;
    QString details;
    QStringList problems;
};

StudyPreview previewStudy(const std::filesystem::path& file, Workspace& workspace, bool fetched,
                          RunLocation location, const Task& task) {
    StudyPreview preview{readStudy(file)};
    const Study& study = preview.study;
    preview.needsData = !fetched && !workspace.findDataset(study.dataset.name);
    if (preview.needsData) {
        preview.headline = qt("Getting " + study.dataset.name + " first…");
        return preview;
    }
    const StudyPlan plan = planStudy(workspace, study, task, location);
    preview.left = static_cast<std::int64_t>(plan.remaining());
    if (preview.left == 0) {
        preview.headline = "Nothing is left to train.";
    } else {
        preview.headline =
            qt(counted(preview.left, "run")) +
            (location == RunLocation::Cluster ? " to submit, a task for each."
                                              : " to train: " + describeEstimate(plan, task) + '.');
    }
    preview.details =
        qt(fmt::format("“{}” has {} on {}, with {} done already.", study.name,
                       counted(std::ssize(plan.runs), "run"), plan.dataset->ref.toString(),
                       withCommas(std::ranges::count(plan.runs, true, &StudyRun::skipped))));
    if (!std::ranges::all_of(study.specs, &std::string::empty, &RunSpec::symbol)) {
        preview.details += " The Signal page draws the what-if runs that use a preset unchanged.";
    }
    if (const std::string downloads = describeDownloads(study.specs);
        preview.left > 0 && !downloads.empty()) {
        preview.details += ' ' + qt(downloads);
    }
    for (const std::string& warning : study.warnings) preview.problems << qt(warning);
    const auto fails = [](const StudyRun& run) { return !run.error.empty(); };
    if (const auto first = std::ranges::find_if(plan.runs, fails); first != plan.runs.end()) {
        preview.problems << qt(fmt::format("{} cannot be trained. {}",
                                           counted(std::ranges::count_if(plan.runs, fails), "run"),
                                           first->error));
    }
    return preview;
}

class StudyDialog : public JobDialog {
public:
    StudyDialog(Shell& shell, QWidget* parent, std::filesystem::path file)
        : JobDialog(shell, parent, "Run a study"), file_(std::move(file)) {
        setContent(
            "Each run is saved as it finishes. If you stop, the same file goes on from there.",
            column({headline_, details_, problems_, onCluster_}, 8), "Run");
        setReady(false);
        problems_->hide();
        connect(requests_, &Requests::failed, this,
                [this](const QString& message) { refuse(message); });
        onCluster_->setEnabled(false);
        connect(onCluster_, &QCheckBox::toggled, this, [this] {
            setReady(false);
            loadPreview(false);
        });
        loadPreview(false);
    }

protected:
    void submit() override {
        if (onCluster_->isChecked()) {
            start({.title = "Submit " + qt(study_.name),
                   .work = [&shell = shell(), window = parentWidget(), study = study_](
                               Workspace& workspace, const Task& task) -> Continuation {
                       submitStudy(workspace, study, task);
                       return [&shell, window, name = study.name] {
                           openClusterDialog(shell, window, name);
                       };
                   }});
            return;
        }
        // Not `JobDialog::start`, which would keep this modal dialog open until the study ends.
        shell().start(studyJob(shell(), "Study " + qt(study_.name), study_));
        accept();
    }

private:
    void loadPreview(bool fetched) {
        requests_->ask(
            shell().state().path(),
            [file = file_, fetched,
             location = onCluster_->isChecked() ? RunLocation::Cluster : RunLocation::Here](
                Workspace& workspace, const Task& task) {
                return previewStudy(file, workspace, fetched, location, task);
            },
            [this](const StudyPreview& preview) { present(preview); });
    }

    void present(const StudyPreview& preview) {
        study_ = preview.study;
        headline_->setText(preview.headline);
        details_->setText(preview.details);
        details_->show();
        setRole(problems_, "badge");
        setTextOrHide(problems_, preview.problems.join('\n'));
        onCluster_->setEnabled(preview.hasSlurm && !preview.needsData);
        if (!preview.hasSlurm)
            onCluster_->setText("Submit it to Slurm (not found on this machine)");
        setReady(preview.left > 0);
        if (preview.needsData) fetch();
    }

    void fetch() {
        shell().start({.title = "Get " + qt(study_.dataset.name),
                       .work =
                           [study = study_, state = &shell().state()](Workspace& workspace,
                                                                      const Task& task) {
                               prepareData(workspace, study, task);
                               return [state] { state->reload(); };
                           },
                       .onEnd =
                           [self = QPointer(this)](const JobEnd& end) {
                               if (!self) return false;
                               if (end.status == JobEnd::Status::Done) {
                                   self->loadPreview(true);
                               } else {
                                   self->refuse(end.error);
                               }
                               return true;
                           }});
    }

    void refuse(const QString& message) {
        headline_->setText("This study cannot be run.");
        details_->hide();
        setRole(problems_, "error");
        setTextOrHide(problems_, message);
    }

    std::filesystem::path file_;
    Study study_;
    QLabel* headline_ = paragraph("Counting the runs…", "heading");
    QLabel* details_ = paragraph();
    QLabel* problems_ = paragraph({}, "badge");
    QCheckBox* onCluster_ = new QCheckBox("Submit it to Slurm");
    Requests* requests_ = new Requests(this);
};

}  // namespace

void chooseAndRunStudy(Shell& shell, QWidget* parent) {
    askWhatToOpen(parent, "Run a study", QFileDialog::ExistingFile, "Studies (*.yaml *.yml)",
                  [&shell, parent](const Paths& paths) {
                      (new StudyDialog(shell, parent, paths[0]))->open();
                  });
}

}  // namespace tailscope::ui
