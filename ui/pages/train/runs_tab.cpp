#include "ui/pages/train/runs_tab.h"

#include <QBoxLayout>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>
#include <ranges>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/storage.h"
#include "core/workbench/runs/titles.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/label_picker.h"

namespace tailscope::ui {

namespace {

constexpr std::size_t mostOverlaid = 8;

class RenameDialog : public JobDialog {
public:
    RenameDialog(Shell& shell, QWidget* parent, Run run)
        : JobDialog(shell, parent, "Name the run"), run_(std::move(run)) {
        name_->setText(qt(run_.title));
        note_->setText(qt(run_.remark));
        setContent(qt("Run " + run_.id + " on " + run_.dataset.toString() + '.'),
                   form({name_, note_}), "Save");
        name_->setFocus();
        name_->selectAll();
    }

protected:
    void submit() override {
        const std::string name = name_->text().toStdString();
        start({.title = "Name the run",
               .work = [&state = shell().state(), id = run_.id,
                        title = name == run_.title ? std::nullopt : std::optional(name),
                        note = note_->text().toStdString()](Workspace& workspace,
                                                            const Task& /*task*/) {
                   renameRun(workspace, id, title, note);
                   return [&state] { state.reload(); };
               }});
    }

private:
    Run run_;
    QLineEdit* name_ = lineEdit("Name");
    QLineEdit* note_ = lineEdit("Note", "What you tried, and why");
};

Scores overallScoresOf(const Run& run) {
    const auto split = run.scores.find(run.mainSplit());
    return split != run.scores.end() && split->second.contains(Segment::None)
               ? split->second.at(Segment::None)
               : Scores();
}

ViewTable runsTable(Shell& shell, const std::vector<Run>& runs) {
    WorkspaceState& state = shell.state();
    const bool hasScope = std::ranges::any_of(
        runs, [](const Run& run) { return overallScoresOf(run).outOfScopeRecall.has_value(); });
    ViewTable table{
        .columns = {{"Run", "What sets it apart from the others, or the name that you gave it."},
                    {"Note"},
                    {"Data"},
                    {"Made"},
                    {"Accuracy", "With its 95% interval."},
                    {"n", "The sum of the scored rows' counts.", true}},
        .stretch = 1};
    if (hasScope)
        table.columns.insert(table.columns.end() - 1,
                             {{"In scope"}, {"Out of scope", "The share that was turned away."}});
    for (const Run& run : runs) {
        const Scores scores = overallScoresOf(run);
        const auto answers = shell.opener(
            {qt(run.title), qt("Its answers on " + run.dataset.toString() + '.'),
             [path = state.path(), id = run.id](const Task& /*task*/) {
                 Workspace workspace(path);
                 const Run whole = workspace.run(id);
                 return listOutcomes(loadEvaluation(workspace, whole, whole.mainSplit()),
                                     inSegment(Segment::None));
             }});
        TableRow line{{{.text = qt(run.title), .tooltip = qt(run.title + "\nRun " + run.id)},
                       {qt(run.remark)},
                       {.text = qt(run.dataset.toString()), .key = run.dataset.version},
                       {localTime(run.created)},
                       clickable(estimateCell(scores.semanticAccuracy), answers),
                       countCell(scores.n)},
                      [&state, dataset = run.dataset, id = run.id] { state.select(dataset, id); }};
        if (hasScope)
            line.cells.insert(line.cells.end() - 1, {estimateCell(scores.inScopeAccuracy),
                                                     estimateCell(scores.outOfScopeRecall)});
        table.rows.push_back(std::move(line));
    }
    return table;
}

/// A few-shot run's curve is over its examples, and a network's over its epochs.
Chart overlayOf(const std::vector<Run>& runs, bool ofLoss) {
    const auto isFewShot = [](const Run& run) {
        return !run.curve.empty() && run.curve.front().examples > 0;
    };
    const auto fewShot = std::ranges::count_if(runs, isFewShot);
    const bool isMixed =
        !ofLoss && fewShot > 0 &&
        fewShot < std::ranges::count(runs, false, [](const Run& run) { return run.curve.empty(); });
    Chart chart{.x = {.title = fewShot > 0 ? "Training examples" : "Epoch", .from = 0},
                .y = {"Held-out accuracy", Axis::Scale::Percent}};
    if (ofLoss)
        chart = {{.title = "Epoch", .from = 0}, {"Training loss (log scale)", Axis::Scale::Log}};
    if (isMixed) chart.x = {"Share of the epochs, or of the examples", Axis::Scale::Percent, 0};
    for (const Run& run : runs) {
        Series line{qt(run.title + ", " + run.dataset.toString()),
                    ofLoss ? Series::Shape::Line : Series::Shape::LineWithPoints,
                    colourOfRun(&run - runs.data())};
        for (const CurvePoint& point : run.curve) {
            if (ofLoss && point.examples == 0)
                line.marks.push_back({.x = point.epoch, .y = point.loss, .tooltip = line.name});
            if (ofLoss || !point.devAccuracy.contains(Segment::None) ||
                isFewShot(run) != (point.examples > 0))
                continue;
            const double accuracy = point.devAccuracy.at(Segment::None);
            line.marks.push_back(
                {.x = isFewShot(run) ? static_cast<double>(point.examples) : point.epoch,
                 .y = accuracy,
                 .tooltip = line.name + ": " + qt(percent(accuracy))});
        }
        if (line.marks.empty()) continue;
        const double whole = isMixed ? line.marks.back().x : 1;
        for (Mark& mark : line.marks) mark.x /= whole;
        chart.series.push_back(std::move(line));
    }
    return chart;
}

}  // namespace

RunsTab::RunsTab(Shell& shell)
    : shell_(shell),
      rename_(button("Name…", [this] { rename(); })),
      compare_(button(
          "Compare",
          [this] { Q_EMIT shell_.comparisonWanted(selected().front().id, selected().back().id); })),
      delete_(button("Delete…", [this] { remove(); })),
      requests_(reportedRequests(shell, this)) {
    rename_->setToolTip("Gives the selected run a name and a note (F2)");
    compare_->setAccessibleName("Compare the two");
    compare_->setToolTip("Select two runs, with Ctrl or Shift");
    setLayout(
        column({{card(column({row({{search_, 1}, rename_, compare_, delete_}, 8), {table_, 1}}, 4),
                      12, 10),
                 5},
                {curves_, 4}},
               10));
    curves_->addControl(measure_);
    connect(measure_, &QTabBar::currentChanged, this, [this] { followSelection(); });
    connect(search_, &QLineEdit::textChanged, this, [this] { refresh(); });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { followSelection(); });
    connect(table_->model(), &QAbstractItemModel::modelReset, this, [this] { followSelection(); });
}

void RunsTab::refresh() {
    const WorkspaceState& state = shell_.state();
    const std::vector<Run> before = selected();
    table_->setTable({});
    listed_.clear();
    for (const Run& run : state.runs() | std::views::reverse) {
        if (run.dataset.name == state.data()->dataset->ref.name &&
            !namesMatching(
                 {qt(joined({run.title, run.remark, run.dataset.toString(), run.id}, " "))},
                 search_->text())
                 .isEmpty())
            listed_.push_back(run);
    }
    table_->setTable(runsTable(shell_, listed_));
    QItemSelection selection;
    const auto& model = *static_cast<const TableModel*>(table_->model());
    for (int at = 0; at < model.rowCount(); ++at) {
        const std::string& id = listed_[model.positionOf(at)].id;
        if (before.empty() ? state.run() != nullptr && state.run()->id == id
                           : std::ranges::count(before, id, &Run::id) > 0)
            selection.select(model.index(at, 0), model.index(at, 0));
    }
    if (!selection.isEmpty())
        table_->selectionModel()->setCurrentIndex(selection.first().topLeft(),
                                                  QItemSelectionModel::NoUpdate);
    table_->selectionModel()->select(selection,
                                     QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

void RunsTab::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

std::vector<Run> RunsTab::selected() const {
    std::vector<std::size_t> positions = table_->selectedRows();
    std::ranges::sort(positions, std::greater());  // Oldest first.
    return transformed(positions, [this](std::size_t at) { return listed_[at]; });
}

void RunsTab::followSelection() {
    std::vector<Run> runs = selected();
    rename_->setEnabled(runs.size() == 1);
    compare_->setEnabled(runs.size() == 2);
    delete_->setEnabled(!runs.empty());
    if (runs.size() > mostOverlaid) runs.erase(runs.begin(), runs.end() - mostOverlaid);
    setChartSource(curves_, qt("Runs: " +
                               listed(transformed(runs,
                                                  [](const Run& run) {
                                                      return run.title + " on " +
                                                             run.dataset.toString() + " (" +
                                                             run.id + ')';
                                                  })) +
                               '.'));
    requests_->ask(
        shell_.state().path(),
        [runs](Workspace& workspace, const Task& /*task*/) {
            std::vector<Run> whole = runs;
            for (Run& run : whole) run.curve = workspace.findRun(run.id).value_or(Run()).curve;
            return whole;
        },
        [this](const std::vector<Run>& whole) {
            Chart chart = overlayOf(whole, measure_->currentIndex() == 1);
            if (!chart.series.empty()) return curves_->present(std::move(chart));
            curves_->presentNothing(whole.empty()
                                        ? "Select up to eight runs, to overlay their curves."
                                        : "The selected runs have no such curve.");
        });
}

void RunsTab::rename() {
    (new RenameDialog(shell_, this, selected().front()))->open();
}

void RunsTab::remove() {
    const std::vector<Run> runs = selected();
    confirm(this, "Delete runs",
            qt("Delete " + listed(transformed(runs, &Run::title), "and", 4) +
               ", with the scores and the weights?\n\nThis cannot be undone."),
            "Delete for good", [this, deletion = Deletion{.runs = transformed(runs, &Run::id)}] {
                shell_.start({.title = "Delete the runs",
                              .work = [&state = shell_.state(), deletion](Workspace& workspace,
                                                                          const Task& /*task*/) {
                                  applyDeletion(workspace, deletion);
                                  return [&state] { state.reload(); };
                              }});
            });
}

void RunsTab::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_F2) return rename_->click();
    if (event->key() == Qt::Key_Delete) return delete_->click();
    QWidget::keyPressEvent(event);
}

}  // namespace tailscope::ui
