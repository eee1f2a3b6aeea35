#include "ui/dialogs/import_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/formats/log.h"
#include "core/workbench/datasets.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// Files that are named for their splits take their folder's name.
QString suggestName(const Paths& paths) {
    std::filesystem::path source = paths[0].has_filename() ? paths[0] : paths[0].parent_path();
    if (paths.size() > 1 || parseSplit(source.stem().string())) source = source.parent_path();
    return textOfPath(source.stem()).replace(QRegularExpression("[^\\w-]+"), "-");
}

std::string textOf(const QLineEdit* edit) {
    return edit->text().trimmed().toStdString();
}

class ImportDialog : public JobDialog {
public:
    ImportDialog(Shell& shell, QWidget* parent, Paths paths)
        : JobDialog(shell, parent, "Import"), paths_(std::move(paths)) {
        for (const FormatInfo& format : formatTable()) {
            format_->addItem(qt(format.title), qt(format.name));
        }
        addField(fields_, name_);
        addField(fields_, kind_);
        addField(fields_, mode_);
        addField(fields_, split_);
        QFormLayout* more = form();
        for (QWidget* field : std::initializer_list<QWidget*>{format_, encoding_, textColumn_,
                                                              intentColumn_, outOfScope_}) {
            addField(more, field);
        }
        QWidget* advanced = panel(more);

        std::vector<std::string> names;
        for (const auto& path : paths_) names.push_back(path.filename().string());
        setContent(
            "From " + qt(listed(names, "and", 4)) + ". Either every row is imported, or none.",
            column({fields_, row({disclosure(advanced), spring}), advanced}), "Import");
        name_->setText(suggestName(paths_));
        name_->selectAll();
        const auto showMode = [this] { fields_->setRowVisible(mode_, nameIsTaken()); };
        connect(name_, &QLineEdit::textChanged, this, showMode);
        showMode();
        connect(kind_, &QComboBox::currentIndexChanged, this, [this] {
            fields_->setRowVisible(split_, !holdsLog());
            format_->setDisabled(holdsLog());
        });
    }

    void readAsLog(const ReadOptions& options) {
        kind_->setCurrentIndex(1);
        textColumn_->setText(qt(options.textColumn));
        encoding_->setText(qt(options.encoding));
    }

protected:
    void submit() override {
        ImportRequest request{.paths = paths_,
                              .name = textOf(name_),
                              .options = {.split = parseSplit(split_->currentText().toStdString()),
                                          .format = format_->currentData().toString().toStdString(),
                                          .encoding = textOf(encoding_),
                                          .textColumn = textOf(textColumn_),
                                          .intentColumn = textOf(intentColumn_)},
                              .outOfScope = textOf(outOfScope_)};
        if (holdsLog()) request.options.format = logFormat;
        if (nameIsTaken()) {
            request.mode = mode_->currentIndex() == 0 ? ImportMode::Append : ImportMode::Update;
        }
        start(shell().datasetJob("Import " + qt(request.name),
                                 [request](Workspace& workspace, const Task& task) {
                                     return importDataset(workspace, request, task);
                                 }));
    }

private:
    [[nodiscard]] bool holdsLog() const { return kind_->currentIndex() == 1; }

    [[nodiscard]] bool nameIsTaken() const {
        return std::ranges::any_of(
            shell().state().versions(),
            [name = textOf(name_)](const DatasetVersion& each) { return each.ref.name == name; });
    }

    Paths paths_;
    QFormLayout* fields_ = form();
    QLineEdit* name_ = lineEdit("Name");
    QComboBox* kind_ =
        comboBox("The files hold", {"Examples", "A production log: count it, and take no labels"});
    QComboBox* mode_ = comboBox("That name exists", {"Add these rows to it, as a new version",
                                                     "Make these files its new version"});
    QComboBox* split_ = comboBox("Split", {"As the files say", "train", "dev", "test"});
    QComboBox* format_ = comboBox("Format", {"Found from the files"});
    QLineEdit* encoding_ = lineEdit("Encoding", "Found from the files");
    QLineEdit* textColumn_ = lineEdit("Text column", "Found from the header");
    QLineEdit* intentColumn_ = lineEdit("Intent column", "Found from the header");
    QLineEdit* outOfScope_ = lineEdit("Out-of-scope intent", "None");
};

}  // namespace

void openImportDialog(Shell& shell, QWidget* parent, const Paths& paths) {
    (new ImportDialog(shell, parent, paths))->open();
}

void openLogImportDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path,
                         const ReadOptions& options) {
    auto* dialog = new ImportDialog(shell, parent, {path});
    dialog->readAsLog(options);
    dialog->open();
}

void chooseAndImport(Shell& shell, QWidget* parent, QFileDialog::FileMode mode) {
    askWhatToOpen(parent, "Import", mode, {},
                  [&shell, parent](const Paths& paths) { openImportDialog(shell, parent, paths); });
}

}  // namespace tailscope::ui
