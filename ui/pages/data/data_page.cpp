#include "ui/pages/data/data_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "ui/dialogs/datasets/export_dialog.h"
#include "ui/dialogs/datasets/slice_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString summarise(const LoadedDataset& data) {
    if (isLog(*data.dataset))
        return qt("A log of " + counted(std::ssize(data.dataset->examples), "distinct utterance"));
    if (data.hasPrograms) {
        return qt(counted(std::ssize(data.dataset->examples), "turn") + "  ·  " +
                  labelCounts(data.profile));
    }
    const auto slotTypes = std::ssize(data.profile.slotTypes);
    return qt(joined({counted(std::ssize(data.dataset->examples), "row"),
                      counted(std::ssize(data.profile.intents), "intent"),
                      slotTypes > 0 ? counted(slotTypes, "slot type") : "no slots"},
                     "  ·  "));
}

Drill drillOf(const DatasetVersion& version, const std::filesystem::path& workspace) {
    return {qt(version.ref.toString()), qt(version.note),
            [ref = version.ref, workspace](const Task& /*task*/) {
                return listAll(Workspace(workspace).dataset(ref));
            }};
}

}  // namespace

DataPage::DataPage(Shell& shell)
    : Page(shell),
      train_(button("Train a model", shell.pageOpener("Train"))),
      label_(button("Label a sample", shell.pageOpener("Review"), "primary")) {
    tabs_->addTab(card(examples_), "Examples");
    tabs_->addTab(map_, "Map");
    mappedLog_->setMaximumWidth(180);
    map_->addControl(mappedLog_);
    connect(mappedLog_, &QComboBox::activated, this, [this] { showMap(); });
    tabs_->addTab(frequency_, "Frequency");
    tabs_->addTab(agreement_, "Agreement");
    tabs_->addTab(coverage_, "Coverage");
    tabs_->addTab(health_, "Health");
    tabs_->addTab(slices_, "Slices");
    tabs_->addTab(
        panel(column({{card(column({origin_, {versions_, 1}})), 2}, {differenceCard_, 3}}, 12)),
        "Versions");
    QPushButton* keep = button(
        "Save as a slice…", [this] { openSliceDialog(this->shell(), this, examples_->asSlice()); });
    keep->setToolTip("Keeps a filter by name, to be scored and compared like a segment.");
    examples_->addFilterControl(keep);
    rememberTab(tabs_, "Data");
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { showDifference(); });
    connect(health_, &HealthTab::checked, this, [this](int findings) {
        tabs_->setTabText(tabs_->indexOf(health_),
                          findings > 0 ? QString("Health (%1)").arg(findings) : "Health");
    });
    setContent("Data",
               row({button("Export…", [this] { openExportDialog(this->shell(), this); }), enrich_,
                    predictions_, train_, label_},
                   8),
               column({tabs_}));
}

void DataPage::focusSearch() {
    tabs_->setCurrentIndex(0);
    examples_->focusSearch();
}

void DataPage::refresh() {
    const auto& data = shell().state().data();
    if (!data) {
        shown_.reset();
        showNoData("data",
                   "This page will show your examples with their slots, how often each occurs, and "
                   "anything in them that could mislead a score.");
        return;
    }
    showContent();
    showVersions();
    slices_->present();
    listLogs();
    showMap();
    if (std::exchange(shown_, data) == data) return;
    setSubtitle(summarise(*data));
    // Highlight the button for the next step.
    const bool isReady = data->hasSegments || data->isForParsers();
    setRole(enrich_, isReady ? "" : "primary");
    setRole(train_, isReady ? "primary" : "");
    train_->setText(data->isForParsers() ? "Train a parser" : "Train a model");
    const bool asLog = isLog(*data->dataset);
    for (QPushButton* each : {enrich_, predictions_, train_}) each->setHidden(asLog);
    label_->setVisible(asLog);
    const bool canTrain = data->profile.splits.contains(Split::Train);
    if (!canTrain) train_->hide();
    if (!canTrain) setRole(enrich_, "");
    setRole(predictions_, canTrain ? "" : "primary");
    setTextOrHide(origin_, qt(data->dataset->traits.description));
    examples_->present(*data);
    frequency_->present(data);
    agreement_->present(data->dataset);
    coverage_->present(data);
    health_->present(data->dataset);
    showDifference();
}

void DataPage::listLogs() {
    const WorkspaceState& state = shell().state();
    const LoadedDataset& data = *state.data();
    const std::string& name = data.dataset->ref.name;
    const bool isSameData = shown_ && shown_->dataset->ref.name == name;
    const QString chosen = mappedLog_->currentText();
    mappedLog_->clear();
    mappedLog_->addItem("No log");
    for (const DatasetRef& log : state.logs()) {
        if (isLog(*data.dataset) || data.profile.intents.empty()) break;
        mappedLog_->addItem(qt("With " + log.name));
        const bool isItsOwn = state.labelled().size() == 1 || log.name.starts_with(name);
        if (isItsOwn && mappedLog_->currentIndex() == 0)
            mappedLog_->setCurrentIndex(mappedLog_->count() - 1);
    }
    if (isSameData) mappedLog_->setCurrentText(chosen);
    mappedLog_->setVisible(mappedLog_->count() > 1);
}

void DataPage::showMap() {
    const WorkspaceState& state = shell().state();
    const LoadedDataset& data = *state.data();
    TrafficRequest request{.run = state.run() != nullptr ? state.run()->id : ""};
    (isLog(*data.dataset) ? request.log : request.labelled) = data.dataset->ref;
    if (mappedLog_->currentIndex() > 0) request.log = state.logs()[mappedLog_->currentIndex() - 1];
    map_->present(request);
}

void DataPage::showDifference() {
    // This loads two versions, so do it only when the Versions tab is open.
    if (!shown_ || !tabs_->currentWidget()->isAncestorOf(difference_)) return;
    const DatasetRef& ref = shown_->dataset->ref;
    const std::optional<DatasetRef> before = versionBefore(shell().state().versions(), ref);
    differenceCard_->setVisible(before.has_value());
    if (before) difference_->present(*before, ref);
}

void DataPage::showVersions() {
    WorkspaceState& state = shell().state();
    const DatasetRef& selected = state.data()->dataset->ref;
    ViewTable table{
        .columns = {{"Version",
                     "Click one to select it, and see how it differs from the one before."},
                    {"How it came about"},
                    {"Created"},
                    {"Rows", {}, true},
                    {"Runs", {}, true}},
        .stretch = 1};
    for (const DatasetVersion& version : state.versions() | std::views::reverse) {
        if (version.ref.name != selected.name) continue;
        Cell rows = countCell(version.rows);
        rows.open = shell().opener(drillOf(version, state.path()));
        table.rows.push_back(
            {{{.text = qt(version.ref.toString()),
               .detail = version.ref == selected ? "selected" : "",
               .key = version.ref.version},
              {qt(version.note)},
              {localTime(version.created)},
              rows,
              countCell(std::ranges::count(state.runs(), version.ref, &Run::dataset))},
             [&state, ref = version.ref] { state.select(ref); }});
    }
    versions_->setTable(std::move(table));
}

}  // namespace tailscope::ui
