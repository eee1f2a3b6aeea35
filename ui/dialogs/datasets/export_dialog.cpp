#include "ui/dialogs/datasets/export_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <algorithm>
#include <ranges>
#include <vector>

#include "core/base/wording.h"
#include "core/formats/formats.h"
#include "core/formats/kept_files.h"
#include "core/workbench/datasets/outputs.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/jobs/requests.h"
#include "ui/pages/data/difference_view.h"
#include "ui/style/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

struct Prepared {
    std::optional<ExportPlan> plan;
    std::vector<std::string> warnings;
};

class ExportDialog : public JobDialog {
public:
    ExportDialog(Shell& shell, QWidget* parent)
        : JobDialog(shell, parent, "Export"), dataset_(shell.state().data()->dataset) {
        std::erase_if(formats_, [](const FormatInfo& format) { return !format.exports; });
        for (const FormatInfo& format : formats_)
            format_->addItem(qt(format.title), qt(format.name));
        if (!kept_.empty())
            format_->setCurrentIndex(std::max(0, format_->findData(qt(kept_[0].format))));
        for (const auto& [split, profile] : shell.state().data()->profile.splits) {
            split_->addItem(qt(nameOf(split)));
        }
        QFormLayout* fields = form({format_, split_});
        setContent("Writes " + qt(dataset_->ref.toString()) + " in its stored order.",
                   column({fields, note_, changes_}), "Save as…");
        changes_->setMinimumSize(720, 260);
        connect(planning_, &Requests::failed, this,
                [this](const QString& message) { showError(message); });
        for (QComboBox* box : {format_, split_}) {
            connect(box, &QComboBox::activated, this, [this] { explain(); });
        }
        explain();
    }

protected:
    void submit() override {
        if (plan_) {
            write(request_, plan_);
            return;
        }
        const WriteOptions wanted = options();
        const auto then = [this, wanted](const std::filesystem::path& path) {
            prepare({dataset_, wanted, path});
        };
        if (filesToPatch() > 1) {
            askWhatToOpen(this, "Export into a folder", QFileDialog::Directory, {},
                          [then](const Paths& paths) { then(paths[0]); });
        } else {
            askWhereToSave(
                this, "Export",
                qt(dataset_->ref.name + formats_[format_->currentIndex()].extension), then,
                filesToPatch() > 0 ? QFileDialog::DontConfirmOverwrite : QFileDialog::Options());
        }
    }

private:
    [[nodiscard]] WriteOptions options() const {
        return {formats_[format_->currentIndex()].name,
                parseSplit(split_->currentText().toStdString())};
    }

    /// How many of the imported files this export would patch.
    [[nodiscard]] std::int64_t filesToPatch() const {
        return std::ranges::count_if(kept_, [wanted = options()](const KeptFile& file) {
            return file.format == wanted.format && file.split == wanted.split.value_or(file.split);
        });
    }

    void explain() {
        const std::int64_t files = filesToPatch();
        plan_.reset();
        planning_->cancel();
        changes_->hide();
        setAction("Save as…");
        note_->setText(
            QString("Choose the %1 that you imported, and your edits are made there. What has "
                    "changed in it since stays, and you see the difference first.")
                .arg(files > 1 ? "folder" : "file"));
        note_->setVisible(files > 0);
    }

    void prepare(const ExportRequest& request) {
        showError({});
        request_ = request;
        planning_->ask(
            shell().state().path(),
            [request](Workspace& workspace, const Task& task) {
                Prepared prepared;
                prepared.plan = prepareExport(workspace, request,
                                              {task.stop, {}, [&prepared](const std::string& text) {
                                                   prepared.warnings.push_back(text);
                                               }});
                return prepared;
            },
            [this](const Prepared& prepared) {
                warnings_ = prepared.warnings;
                const auto& plan = prepared.plan;
                const auto isThere = [](const FileChange& file) { return file.before.has_value(); };
                if (plan && (plan->isMerge || std::ranges::any_of(plan->files, isThere))) {
                    showPlan(*plan);
                } else {
                    write(request_, plan);
                }
            });
    }

    void showPlan(const ExportPlan& plan) {
        plan_ = plan;
        std::vector<std::string> names;
        names.reserve(plan.files.size());
        for (const FileChange& file : plan.files) names.push_back(file.path.filename().string());
        ViewTable table{.columns = {{"What changes"}}};
        for (const std::string& change : plan.changes | std::views::take(mostChangesListed))
            table.rows.push_back({{{qt(change)}}});
        changes_->setTable(std::move(table));
        changes_->setVisible(!plan.changes.empty());
        note_->setText(names.empty()
                           ? "The files already have every edit."
                           : qt("This changes " + listed(names) + ". Nothing is written yet.") +
                                 noteOnListing(plan.changes.size()));
        note_->show();
        setAction(names.empty() ? "Done" : qt("Write " + counted(std::ssize(names), "file")));
    }

    void write(const ExportRequest& request, const std::optional<ExportPlan>& plan) {
        start({.title = "Export to " + textOfPath(request.output.filename()),
               .work = [request, plan, warnings = warnings_](Workspace& /*workspace*/,
                                                             const Task& task) {
                   for (const std::string& warning : warnings) task.warn(warning);
                   writeExport(request, plan, task);
                   return Continuation();
               }});
        explain();
    }

    DatasetPtr dataset_;
    std::vector<FormatInfo> formats_ = formatTable();
    std::vector<KeptFile> kept_ = keptFiles(dataset_->traits.extra);
    QLabel* note_ = paragraph({}, "small");
    FigureTable* changes_ = new FigureTable("Changes to the files");
    Requests* planning_ = new Requests(this);
    ExportRequest request_;
    std::optional<ExportPlan> plan_;  ///< Set while it awaits the user's confirmation.
    std::vector<std::string> warnings_;
    QComboBox* format_ = comboBox("Format");
    QComboBox* split_ = comboBox("Split", {"Every split"});
};

}  // namespace

void openExportDialog(Shell& shell, QWidget* parent) {
    (new ExportDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
