#include "ui/dialogs/export_dialog.h"

#include <QComboBox>
#include <QFormLayout>
#include <vector>

#include "core/formats/formats.h"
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
        for (const FormatInfo& format : formats_) format_->addItem(qt(format.title));
        for (const auto& [split, profile] : shell.state().data()->profile.splits) {
            split_->addItem(qt(nameOf(split)));
        }
        QFormLayout* fields = form();
        addField(fields, format_);
        addField(fields, split_);
        setContent("Writes " + qt(dataset_->ref.toString()) + " in its stored order.", fields,
                   "Save as…");
    }

protected:
    void submit() override {
        const FormatInfo& format = formats_[format_->currentIndex()];
        const WriteOptions options{format.name, parseSplit(split_->currentText().toStdString())};
        askWhereToSave(
            this, "Export", qt(dataset_->ref.name + format.extension),
            [this, options](const std::filesystem::path& path) { write(options, path); });
    }

private:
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
    QComboBox* format_ = comboBox("Format");
    QComboBox* split_ = comboBox("Split", {"Every split"});
};

}  // namespace

void openExportDialog(Shell& shell, QWidget* parent) {
    (new ExportDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
