#include "ui/pages/traffic/traffic_page.h"

#include <QComboBox>
#include <QInputDialog>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabWidget>

#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "ui/charts/chart_card.h"
#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/decisions/applied_view.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

TrafficPage::TrafficPage(Shell& shell)
    : Page(shell),
      add_(button(
          "Add to training", [this] { addToTraining(); }, "primary")),
      tabs_(new QTabWidget),
      map_(new MapPanel(shell, [this] { log_->open(workspace_, request_.log.name); })),
      content_(new ContentOrEmpty(tabs_)),
      applied_(new AppliedView(shell,
                               [this] {
                                   views_->setCurrentIndex(0);
                                   refresh();
                               })),
      views_(new QStackedWidget),
      reads_(new Requests(this)) {
    tabs_->addTab(topics_, "Topics");
    tabs_->addTab(label_, "Label");
    tabs_->addTab(map_, "Map");
    rememberTab(tabs_, "Traffic");
    views_->addWidget(content_);
    views_->addWidget(applied_);
    add_->setAccessibleName("Add to training");
    add_->setToolTip(
        "Makes a new version of the training data, with the rows that you have labelled.");
    label_->setNextStep(
        {.action = "Add the labelled rows to training", .onAction = [this] { add_->click(); }});
    for (QComboBox* box : {logs_, bots_}) {
        box->setMaximumWidth(220);
        connect(box, &QComboBox::activated, this, [this] {
            views_->setCurrentIndex(0);
            refresh();
        });
    }
    setContent("Traffic", row({logs_, bots_, add_}, 8), column({views_}));
    connect(log_, &DecisionLog::changed, this, [this] {
        if (isVisible()) log_->whenSaved([this] { followLabels(); });
    });
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { followLabels(); });
    connect(reads_, &Requests::failed, this, [this](const QString& message) {
        content_->showEmpty({"warning", "This log cannot be compared", message});
    });
}

void TrafficPage::showEvent(QShowEvent* event) {
    // Rows may have been labelled on another page.
    if (traffic_) log_->open(workspace_, request_.log.name);
    if (!event->spontaneous() && views_->currentIndex() != 0) {
        views_->setCurrentIndex(0);
        refresh();
    }
    Page::showEvent(event);
}

void TrafficPage::listSources() {
    const WorkspaceState& state = shell().state();
    const DatasetRef& selected = state.data()->dataset->ref;
    const bool follows =
        std::exchange(followed_, selected) != selected && !state.data()->isForParsers();
    const auto fill = [&](QComboBox* box, const std::vector<DatasetRef>& refs,
                          const QString& prefix) {
        const bool isSelected =
            follows && std::ranges::count(refs, selected.name, &DatasetRef::name) > 0;
        const QVariant chosen = isSelected ? qt(selected.name) : box->currentData();
        box->clear();
        for (const DatasetRef& ref : refs) box->addItem(prefix + qt(ref.name), qt(ref.name));
        if (box == bots_) box->addItem("No model yet", "");
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    };
    fill(logs_, state.logs(), "Log: ");
    fill(bots_, state.labelled(), "Bot: ");
}

TrafficRequest TrafficPage::chosenRequest() const {
    const WorkspaceState& state = shell().state();
    TrafficRequest request{.log = state.logs()[logs_->currentIndex()]};
    if (bots_->currentIndex() == std::ssize(state.labelled())) return request;
    request.labelled = state.labelled()[bots_->currentIndex()];
    for (const Run& run : state.runs()) {
        if (run.dataset.name != request.labelled.name) continue;
        request.run = run.id;
        if (&run == state.run()) break;
    }
    return request;
}

void TrafficPage::refresh() {
    const WorkspaceState& state = shell().state();
    if (state.logs().empty()) {
        reads_->cancel();
        request_ = {};
        traffic_.reset();
        showEmpty({"traffic", "This workspace has no log yet",
                   "This page will group what people ask and your bot does not cover, and find the "
                   "rows that are most worth a label.",
                   "Import a log…", [this] { chooseAndImportLog(shell(), this); }});
        return;
    }
    showContent();
    listSources();
    add_->setVisible(views_->currentIndex() == 0);
    if (views_->currentIndex() != 0 || (chosenRequest() == request_ && state.path() == workspace_))
        return;
    request_ = chosenRequest();
    workspace_ = state.path();
    setChartSource(
        this, qt(request_.log.toString() +
                 (request_.labelled.name.empty() ? "" : ", with " + request_.labelled.toString())));
    load();
}

void TrafficPage::load() {
    traffic_.reset();
    counts_->cancel();
    add_->setEnabled(false);
    add_->setText("Add to training");
    setSubtitle({});
    log_->open(workspace_, request_.log.name);
    reads_->ask(
        workspace_,
        [request = request_](Workspace& workspace, const Task& task) {
            return readTraffic(workspace, request, task);
        },
        [this](const TrafficPtr& traffic) { take(traffic); });
    content_->showProgress(*reads_, {"traffic", "Reading the log",
                                     "With a pretrained encoder, the first time is slower.",
                                     "Read the log", [this] { load(); }});
}

void TrafficPage::take(TrafficPtr traffic) {
    traffic_ = std::move(traffic);
    const std::string& encoder = traffic_->index->encoder();
    setSubtitle(qt("Grouped by " + (isPretrained(encoder) ? shortNameOf(encoder) + " and " : "") +
                   "n-grams"));
    topics_->present(traffic_);
    label_->present(traffic_);
    map_->present(request_, traffic_);
    content_->showContent();
    followLabels();
}

void TrafficPage::followLabels() {
    if (!traffic_) return;
    if (tabs_->currentWidget() == topics_) topics_->reload();
    counts_->ask(
        workspace_,
        [index = traffic_->index](Workspace& workspace, const Task& /*task*/) {
            return std::ssize(
                LogLabels(workspace, *index->log(), *index->labelled()).forTraining());
        },
        [this](std::int64_t rows) {
            add_->setEnabled(rows > 0);
            add_->setText(rows > 0 ? qt("Add " + counted(rows, "row") + " to training")
                                   : "Add to training");
        });
}

void TrafficPage::addToTraining() {
    if (!request_.labelled.name.empty()) {
        addAs({});
        return;
    }
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Start a data set");
    dialog->setLabelText("The new data set's name");
    dialog->setTextValue("bot");
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this](const QString& name) { addAs(name.toStdString()); });
    dialog->open();
}

void TrafficPage::addAs(const std::string& name) {
    add_->setEnabled(false);
    const TrainSetRequest request{request_.log, request_.labelled, name};
    const Job job{.title = "Add the labelled rows to training",
                  .isShort = true,
                  .work = [this, request](Workspace& workspace, const Task& task) -> Continuation {
                      return [this, made = makeTrainSet(workspace, request, task)] {
                          shell().state().select(made.after->ref);
                          if (made.before->examples.empty()) {
                              Q_EMIT shell().pageWanted("Train");
                              return;
                          }
                          applied_->present(*made.after, qt(made.describe()));
                          views_->setCurrentWidget(applied_);
                          applied_->takeFocus();
                      };
                  },
                  .onEnd =
                      [this](const JobEnd& /*end*/) {
                          followLabels();
                          return false;
                      }};
    log_->whenSaved([this, job] { shell().start(job); });
}

}  // namespace tailscope::ui
