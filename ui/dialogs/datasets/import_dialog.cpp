#include "ui/dialogs/datasets/import_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/wording.h"
#include "core/data/diff.h"
#include "core/formats/logs/log.h"
#include "core/workbench/datasets.h"
#include "ui/dialogs/reading/read_dialog.h"
#include "ui/dialogs/reading/read_form.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/data/difference_view.h"
#include "ui/style/text.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// Files named after splits, such as train.csv, are given their folder's name.
QString suggestName(const Paths& paths) {
    std::filesystem::path source = paths[0].has_filename() ? paths[0] : paths[0].parent_path();
    if (source.extension() == ".gz") source.replace_extension();
    if (paths.size() > 1 || parseSplit(source.stem().string())) source = source.parent_path();
    return textOfPath(source.stem()).replace(QRegularExpression("[^\\w-]+"), "-");
}

std::string describeRows(const Dataset& dataset) {
    const auto rows = std::ssize(dataset.examples);
    if (isLog(dataset)) return "A log of " + counted(rows, "distinct utterance") + '.';
    std::vector<std::string> splits;
    for (const Split split : allSplits) {
        if (const auto own = std::ranges::count(dataset.examples, split, &Example::split)) {
            splits.push_back(withCommas(own) + ' ' + std::string(nameOf(split)));
        }
    }
    std::vector<std::string> labels;
    for (const auto& [names, noun] :
         {std::pair(dataset.intents(), "intent"), std::pair(dataset.slotTypes(), "slot type"),
          std::pair(dataset.functions(), "function")}) {
        if (!names.empty()) labels.push_back(counted(std::ssize(names), noun));
    }
    return counted(rows, "row") + " (" + joined(splits, ", ") + "), with " +
           (labels.empty() ? "no labels" : listed(labels)) + '.';
}

Preview previewImport(const std::filesystem::path& path, const ImportRequest& request,
                      const Task& task) {
    Workspace workspace(path);
    const auto prepared = std::make_shared<PreparedImport>(prepareImport(workspace, request, task));
    const Dataset& after = prepared->dataset;
    Preview preview{.summary = qt(describeRows(after)),
                    .rows = std::make_shared<const Listing>(listAll(DatasetPtr(prepared, &after))),
                    .sources = prepared->sources,
                    .prepared = prepared};
    assignIds(prepared->dataset.examples);  // As storing does; rejects duplicate ids.
    if (request.mode == ImportMode::Create) return preview;
    const Dataset& before = *prepared->before;
    const std::vector<Change> changes = diff(before, after);
    preview.changes = changesTable(before, after, changes);
    preview.summary = qt("Against " + before.ref.toString() + ": " + summarise(changes) + '.') +
                      noteOnListing(changes.size()) + "\nThe new version: " + preview.summary;
    return preview;
}

class ImportDialog : public ReadDialog {
public:
    ImportDialog(Shell& shell, QWidget* parent)
        : ReadDialog(
              shell, parent,
              {"Import", "Nothing is stored until you press Import; then every row is, or none."},
              false) {
        std::set<std::string> names;
        for (const DatasetVersion& each : shell.state().versions()) names.insert(each.ref.name);
        name_->offer({names.begin(), names.end()});
        name_->setToolTip("A new name, or that of a data set to add to or update.");
        mode_->setItemData(0, "The new version has its rows, and then these.", Qt::ToolTipRole);
        mode_->setItemData(
            1, "These files are the new version, with the edits of reviews that they lack.",
            Qt::ToolTipRole);
        outOfScope_->setToolTip("The intent that means “none of the others”, if there is one.");
        readForm().addAbove(name_);
        readForm().addAbove(mode_);
        readForm().addAbove(split_);
        readForm().addBelow(outOfScope_);
        if (shell.state().data()) {
            addBelowForm(
                predictions_ =
                    button("These are a model's predictions…", [this] { scoreInstead(); }, "link"));
        }
        connect(name_, &QComboBox::editTextChanged, this, [this] {
            // Typing a new name does not affect the preview, so the files are not read again.
            if (followName()) reread();
        });
        connect(mode_, &QComboBox::activated, this, [this] { reread(); });
        connect(split_, &QComboBox::activated, this, [this] { reread(); });
        connect(outOfScope_, &QComboBox::editTextChanged, this, [this] { reread(); });
        name_->setFocus();
    }

    void readAsLog(ReadOptions options) {
        options.format = logFormat;
        readForm().preset(options);
    }

protected:
    void pathsChanged() override {
        if (name().empty() || name_->currentText() == suggested_) {
            suggested_ = suggestName(paths());
            name_->setEditText(suggested_);
            name_->lineEdit()->selectAll();
        }
        followName();
        if (predictions_ != nullptr) predictions_->setVisible(paths().size() == 1);
    }

    Reader reader() override {
        ImportRequest request{.paths = paths(),
                              .name = target_,
                              .options = readForm().options(),
                              .outOfScope = outOfScope_->value()};
        request.options.split = parseSplit(split_->currentText().toStdString());
        if (target_.empty()) {
            request.name = "new";
            while (latestOf(request.name) != nullptr) request.name += '_';
        } else {
            request.mode = mode_->currentIndex() == 0 ? ImportMode::Append : ImportMode::Update;
        }
        return [path = shell().state().path(), request](const Task& task) {
            return previewImport(path, request, task);
        };
    }

    void previewed(const Preview& preview) override {
        const Dataset& dataset = preview.prepared->dataset;
        outOfScope_->offer(dataset.intents());
        const std::string& kept = preview.prepared->before->traits.outOfScope;
        outOfScope_->setHint(kept.empty() ? "None" : qt(kept));
    }

    void submit() override {
        start(shell().datasetJob("Import " + qt(name()),
                                 [shown = preview().prepared, name = name(),
                                  isNew = target_.empty()](Workspace& workspace, const Task& task) {
                                     PreparedImport prepared = *shown;
                                     if (isNew)
                                         prepared.before = std::make_shared<const Dataset>(
                                             Dataset{.ref = {name}});
                                     return storeImport(workspace, std::move(prepared), task);
                                 }));
    }

private:
    [[nodiscard]] std::string name() const { return std::string(trimmed(name_->value())); }

    [[nodiscard]] const DatasetVersion* latestOf(const std::string& name) const {
        for (const DatasetVersion& each : shell().state().versions() | std::views::reverse) {
            if (each.ref.name == name) return &each;
        }
        return nullptr;
    }

    /// Updates `target_` from the name field. Returns whether it changed.
    bool followName() {
        const DatasetVersion* latest = latestOf(name());
        readForm().setFieldVisible(mode_, latest != nullptr);
        const std::string target = latest != nullptr ? name() : "";
        if (std::exchange(target_, target) == target) return false;
        // Default to updating if the data set came from these files: appending would duplicate
        // rows.
        const QString names = namesOf(paths());
        const bool cameFromThese =
            std::ranges::any_of(shell().state().versions(), [&](const DatasetVersion& each) {
                const QString note = qt(each.note);
                return each.ref.name == target &&
                       (note == "Imported " + names || note == "Updated from " + names);
            });
        mode_->setCurrentIndex(cameFromThese ? 1 : 0);
        return true;
    }

    void scoreInstead() {
        reject();
        openPredictionsDialog(shell(), parentWidget(), paths().front());
    }

    OpenChoice* name_ = new OpenChoice("Name");
    QComboBox* mode_ =
        narrowBox("That name exists", {"Append these rows", "Update it from the files"});
    QComboBox* split_ = narrowBox("Split", {"As the files say", "train", "dev", "test"});
    OpenChoice* outOfScope_ = new OpenChoice("Out-of-scope intent", "None");
    QPushButton* predictions_ = nullptr;
    QString suggested_;
    std::string target_;  ///< The existing data set to import into. Empty for a new one.
};

}  // namespace

void openImportDialog(Shell& shell, QWidget* parent, const Paths& paths) {
    auto* dialog = new ImportDialog(shell, parent);
    dialog->setPaths(paths);
    dialog->open();
}

void openLogImportDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path,
                         const ReadOptions& options) {
    auto* dialog = new ImportDialog(shell, parent);
    dialog->readAsLog(options);
    dialog->setPaths({path});
    dialog->open();
}

void chooseAndImport(Shell& shell, QWidget* parent, QFileDialog::FileMode mode) {
    askWhatToOpen(parent, "Import", mode, {},
                  [&shell, parent](const Paths& paths) { openImportDialog(shell, parent, paths); });
}

void chooseAndImportLog(Shell& shell, QWidget* parent) {
    askWhatToOpen(parent, "Choose a log", QFileDialog::ExistingFile, {},
                  [&shell, parent](const Paths& paths) {
                      openLogImportDialog(shell, parent, paths.front());
                  });
}

}  // namespace tailscope::ui
