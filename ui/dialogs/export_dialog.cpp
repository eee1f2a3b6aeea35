#include "ui/dialogs/export_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <algorithm>
#include <vector>

#include "core/formats/formats.h"
#include "core/formats/kept_files.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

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
        QFormLayout* fields = form();
        addField(fields, format_);
        addField(fields, split_);
        setContent("Writes " + qt(dataset_->ref.toString()) + " in its stored order.",
                   column({fields, note_}), "Save as…");
        for (QComboBox* box : {format_, split_}) {
            connect(box, &QComboBox::activated, this, [this] { explain(); });
        }
        explain();
    }

protected:
    void submit() override {
        const WriteOptions wanted = options();
        const auto then = [this, wanted](const std::filesystem::path& path) {
            write(wanted, path);
        };
        if (filesGivenBack() > 1) {
            askWhatToOpen(this, "Export into a folder", QFileDialog::Directory, {},
                          [then](const Paths& paths) { then(paths[0]); });
        } else {
            askWhereToSave(this, "Export",
                           qt(dataset_->ref.name + formats_[format_->currentIndex()].extension),
                           then);
        }
    }

private:
    [[nodiscard]] WriteOptions options() const {
        return {formats_[format_->currentIndex()].name,
                parseSplit(split_->currentText().toStdString())};
    }

    /// How many of the imported files this export would patch.
    [[nodiscard]] std::int64_t filesGivenBack() const {
        return std::ranges::count_if(kept_, [wanted = options()](const KeptFile& file) {
            return file.format == wanted.format && file.split == wanted.split.value_or(file.split);
        });
    }

    void explain() {
        const std::int64_t files = filesGivenBack();
        note_->setText(
            files > 1 ? QString("The %1 imported files are written into a folder, with only your "
                                "edits changed. Files of the same names there are replaced.")
                            .arg(files)
                      : QString("The imported file is given back, with only your edits changed."));
        note_->setVisible(files > 0);
    }

    void write(const WriteOptions& options, const std::filesystem::path& path) {
        start({.title = "Export to " + textOfPath(path.filename()),
               .work = [dataset = dataset_, options, path](Workspace& /*workspace*/,
                                                           const Task& task) {
                   writeExamples(*dataset, options, path, task);
                   return Continuation();
               }});
    }

    DatasetPtr dataset_;
    std::vector<FormatInfo> formats_ = formatTable();
    std::vector<KeptFile> kept_ = keptFiles(dataset_->traits.extra);
    QLabel* note_ = paragraph({}, "small");
    QComboBox* format_ = comboBox("Format");
    QComboBox* split_ = comboBox("Split", {"Every split"});
};

}  // namespace

void openExportDialog(Shell& shell, QWidget* parent) {
    (new ExportDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
