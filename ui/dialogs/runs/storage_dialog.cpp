#include "ui/dialogs/runs/storage_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>
#include <fmt/format.h>
#include <ranges>

#include "core/base/byte_sizes.h"
#include "core/base/wording.h"
#include "core/workbench/runs/storage.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/list_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

struct Inventory {
    Usage usage;
    ViewTable runs{.columns = {{"Run"}, {"Data"}, {"Model"}, {"Made"}, {"Weights", {}, true}},
                   .stretch = 2};
    ViewTable versions{
        .columns = {{"Version"}, {"How it came about"}, {"Rows", {}, true}, {"Runs", {}, true}},
        .stretch = 1};
    std::map<std::string, std::int64_t> runsOfVersion;
};

Inventory takeInventory(Workspace& workspace) {
    Inventory found{usageOf(workspace)};
    for (const Run& run : workspace.runs() | std::views::reverse) {
        const std::int64_t bytes = bytesOfWeights(workspace, run);
        ++found.runsOfVersion[run.dataset.toString()];
        found.runs.rows.push_back(
            {{{qt(run.id)},
              {qt(run.dataset.toString())},
              {.text = qt(run.title), .tooltip = qt(run.title)},
              {localTime(run.created).left(10)},
              {.text = bytes > 0 ? qt(describeBytes(bytes)) : "none", .key = bytes}}});
    }
    for (const DatasetVersion& version : workspace.versions() | std::views::reverse) {
        const std::string name = version.ref.toString();
        found.versions.rows.push_back({{{qt(name)},
                                        {.text = qt(version.note), .tooltip = qt(version.note)},
                                        countCell(version.rows),
                                        countCell(found.runsOfVersion[name])}});
    }
    return found;
}

class StorageDialog : public ListDialog {
public:
    StorageDialog(Shell& shell, QWidget* parent) : ListDialog(shell, parent, "Free up space") {
        for (const auto& [table, title] :
             {std::pair(runs_, "Runs"), std::pair(versions_, "Data")}) {
            tabs_->addTab(card(table), title);
            connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                    [this] { offer(); });
        }
        connect(tabs_, &QTabWidget::currentChanged, this, [this] { offer(); });
        checkpoints_->setToolTip(
            "A stopped run goes on from its checkpoint. Without it, the run starts anew.");
        setContent(column({usage_, {tabs_, 1}}, 6), row({delete_, weights_, checkpoints_}, 8));
        offer();
        StorageDialog::refresh();
    }

protected:
    void refresh() override {
        requests().ask(
            [path = shell().state().path()](const Task& /*task*/) {
                Workspace workspace(path);
                return takeInventory(workspace);
            },
            [this](const Inventory& found) {
                inventory_ = found;
                usage_->setText(qt(fmt::format(
                    "Data and runs take {}, weights {}, and checkpoints {}. Select what to delete.",
                    describeBytes(found.usage.database), describeBytes(found.usage.weights),
                    describeBytes(found.usage.checkpoints))));
                runs_->setTable(found.runs);
                versions_->setTable(found.versions);
                offer();
            });
    }

private:
    [[nodiscard]] bool showsRuns() const { return tabs_->currentIndex() == 0; }
    [[nodiscard]] std::vector<std::string> selected() const {
        return selectedIn(showsRuns() ? *runs_ : *versions_, 0);
    }

    void offer() {
        delete_->setEnabled(!selected().empty());
        weights_->setEnabled(showsRuns() && !selected().empty());
        checkpoints_->setEnabled(inventory_.usage.checkpoints > 0);
    }

    void deleteSelected() {
        const std::vector<std::string> names = selected();
        if (showsRuns()) {
            ask({.runs = names},
                counted(std::ssize(names), "run") + ", with the scores and the weights");
            return;
        }
        Deletion deletion;
        std::int64_t runs = 0;
        for (const std::string& name : names) {
            deletion.versions.push_back(DatasetRef::parse(name));
            runs += inventory_.runsOfVersion[name];
        }
        ask(deletion, listed(names) + (runs > 0 ? ", with " + counted(runs, "run") : ""));
    }

    void ask(const Deletion& deletion, const std::string& what) {
        confirm(this, windowTitle(), qt("Delete " + what + "?\n\nThis cannot be undone."),
                "Delete for good", [this, deletion] {
                    start("Delete", [deletion](Workspace& workspace, const Task& /*task*/) {
                        return qt("That freed " +
                                  describeBytes(applyDeletion(workspace, deletion)) + '.');
                    });
                });
    }

    Inventory inventory_;
    QLabel* usage_ = paragraph({}, "muted");
    QTabWidget* tabs_ = new QTabWidget;
    FigureTable* runs_ = new FigureTable("Stored runs", 32);
    FigureTable* versions_ = new FigureTable("Stored versions", 32);
    QPushButton* delete_ = button("Delete…", [this] { deleteSelected(); });
    QPushButton* weights_ = button("Delete weights only…", [this] {
        ask({.weights = selected()},
            "the weights of " + counted(std::ssize(selected()), "run") + ", and keep the scores");
    });
    QPushButton* checkpoints_ = button("Delete checkpoints…", [this] {
        ask({.checkpoints = true}, "the checkpoints of all the stopped runs");
    });
};

}  // namespace

void openStorageDialog(Shell& shell, QWidget* parent) {
    (new StorageDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
