#include "ui/frame/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QKeyEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/workbench/runs/titles.h"
#include "core/workbench/runs/unfinished.h"
#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/frame/change_watcher.h"
#include "ui/frame/decision_strip.h"
#include "ui/frame/drill_down.h"
#include "ui/frame/job_strip.h"
#include "ui/frame/memory.h"
#include "ui/frame/navigation_rail.h"
#include "ui/frame/row_panel.h"
#include "ui/frame/selector_bar.h"
#include "ui/frame/tour_bar.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/programs/programs_page.h"
#include "ui/pages/review/review_page.h"
#include "ui/pages/train/train_page.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"
#include "ui/style/zoom.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/wheel_guard.h"

namespace tailscope::ui {

void prepareApplication() {
    QApplication::setOrganizationName("tailscope");
    QApplication::setApplicationName("tailscope");
    QApplication::setApplicationDisplayName("Tailscope");
    QApplication::setWindowIcon(themedIcon("logo"));
    applyTheme(lastTheme());
    guardFieldsFromTheWheel();
}

MainWindow::MainWindow(const std::filesystem::path& workspace)
    : shell_(workspace),
      rail_(new NavigationRail([this] { togglePresenting(); }, toggleTheme)),
      rowPanel_(new RowPanel(shell_, this)),
      pageToRestore_(QSettings().value("page", "Start").toString()) {
    QWidget* stage = panel(column({stack_}));
    drillDown_ = new DrillDown(
        stage, [this](const Example& turn) { Q_EMIT shell_.programWanted(turn); },
        [this] { goTo({here().page}); });
    // The page gives way to the panel, which would otherwise push the window off a small screen.
    connect(rowPanel_, &RowPanel::openChanged, stage,
            [stage](bool isOpen) { stage->setMinimumHeight(isOpen ? 120 : 0); });

    for (const PageInfo& info : pageTable()) {
        QPushButton* opener = rail_->addPage(info.title, info.icon, info.shortcut);
        connect(opener, &QPushButton::clicked, this, [this, info] {
            pageToRestore_.reset();
            showPage(info.title);
        });
        opener->setHidden(info.isOffered != nullptr);
        pages_.push_back({info, opener});
    }
    topBar_ = new SelectorBar(shell_.state(), makeMenus());
    tour_ = makeTour();
    QWidget* work = panel(column({topBar_,
                                  tour_,
                                  notices_,
                                  {stage, 1},
                                  rowPanel_,
                                  new JobStrip(shell_.sideJobs(), nullptr),
                                  new JobStrip(shell_.jobs(), makeDecisionStrip(shell_))},
                                 0));
    setCentralWidget(panel(row({rail_, {work, 1}}, 0)));
    connectShell();
    watchForChanges(shell_, this);

    setAcceptDrops(true);
    setMinimumSize(smallestWindow - QSize(0, 60));  // A desktop's panel and title bar take some.
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) resize(1280, 720);
    arriveAt({pages_.front().info.title});
    stack_->setFocus();
}

MainWindow::~MainWindow() {
    // The widgets and the running job refer to the shell, so they must be destroyed before it.
    shell_.jobs().shutDown();
    shell_.sideJobs().shutDown();
    delete takeCentralWidget();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

template <typename Kind>
Kind* MainWindow::visit(const QString& title) {
    showPage(title);
    return dynamic_cast<Kind*>(&currentPage());
}

TourBar* MainWindow::makeTour() {
    return new TourBar(
        shell_, {.show = [this](const QString& page, const QString& tab) { showTab(page, tab); },
                 .train = [this] { visit<TrainPage>("Train")->train(); },
                 .tryOut = [this](const QString& text) { visit<TrainPage>("Train")->tryOut(text); },
                 .relabelListed = [this] { drillDown_->table().actOnAll(RowAction::Relabel); },
                 .onShownOrHidden = [this] { fitFrame(); }});
}

void MainWindow::connectShell() {
    connect(&shell_, &Shell::pageWanted, this, &MainWindow::showPage);
    connect(&shell_, &Shell::stepWanted, this, &MainWindow::takeStep);
    connect(&shell_, &Shell::workspaceWanted, this, &MainWindow::openWorkspace);
    connect(&shell_, &Shell::drillWanted, this, [this](const Drill& drill) {
        goTo({here().page, {std::make_shared<const Drill>(drill)}});
    });
    connect(&shell_, &Shell::decisionsWanted, this, &MainWindow::showDecisions);
    connect(&shell_, &Shell::tourWanted, this,
            [this] { whenIdle("Stop and take the tour", [this] { tour_->begin(); }); });
    connect(&shell_, &Shell::programWanted, this, [this](const Example& turn) {
        if (auto* page = visit<ProgramsPage>("Programs")) page->showTurn(turn);
    });
    connect(&shell_, &Shell::trialWanted, this, [this] {
        if (auto* page = visit<ProgramsPage>("Programs")) page->tryATurn();
    });
    connect(&shell_, &Shell::comparisonWanted, this,
            [this](const std::string& a, const std::string& b) {
                visit<ComparePage>("Compare")->compare(a, b);
            });
    connect(&shell_, &Shell::problemFound, notices_, &NoticeBar::addError);
    connect(&shell_.state(), &WorkspaceState::failed, this, [this](const QString& message) {
        pageToRestore_.reset();
        notices_->addError(message);
    });
    connect(&shell_.state(), &WorkspaceState::changed, this, &MainWindow::followState);
    for (const JobQueue* jobs : {&shell_.jobs(), &shell_.sideJobs()}) {
        connect(jobs, &JobQueue::needsAttention, this, [this](const JobEnd& end) {
            if (!end.warnings.isEmpty()) notices_->addWarnings(end.title, end.warnings);
            if (!end.error.isEmpty()) notices_->addError(end.title + " failed. " + end.error);
        });
        connect(jobs, &JobQueue::entriesChanged, this, [this] {
            if (afterStopping_ && !shell_.isBusy()) std::exchange(afterStopping_, {})();
        });
    }
}

MainWindow::PageSlot* MainWindow::preparePage(const QString& title) {
    const auto slot =
        std::ranges::find(pages_, title, [](const PageSlot& each) { return each.info.title; });
    if (slot == pages_.end() || slot->button->isHidden()) return nullptr;
    if (slot->page == nullptr) {
        slot->page = slot->info.make(shell_);
        stack_->addWidget(slot->page);
        slot->page->ensurePolished();
    }
    return &*slot;
}

Page& MainWindow::currentPage() const {
    return *static_cast<Page*>(stack_->currentWidget());
}

History::Stop MainWindow::here() const {
    return {std::ranges::find(pages_, &currentPage(), &PageSlot::page)->info.title,
            drillDown_->state()};
}

void MainWindow::showPage(const QString& title) {
    goTo({title});
}

void MainWindow::showTab(const QString& page, const QString& tab) {
    showPage(page);
    currentPage().showTab(tab);
}

void MainWindow::goTo(const History::Stop& stop) {
    if (preparePage(stop.page) == nullptr) return;
    if (History::Stop left = here(); left.page != stop.page || left.list.drill != stop.list.drill)
        history_.leave(std::move(left));
    arriveAt(stop);
}

void MainWindow::retrace(bool forward) {
    if (history_.canGo(forward)) arriveAt(history_.go(forward, here()));
}

void MainWindow::arriveAt(const History::Stop& stop) {
    fitFrame();
    const PageSlot* slot = preparePage(stop.page);
    if (slot == nullptr) return;
    rowPanel_->dismiss();
    if (!stop.list.drill) drillDown_->dismiss();
    if (stack_->currentWidget() != slot->page || !slot->button->isChecked()) {
        // Otherwise Qt moves the old page's focus to an arbitrary button, which Space would press.
        if (!rail_->isAncestorOf(focusWidget())) stack_->setFocus();
        if (const auto& data = shell_.state().data())
            shell_.decisions().open(shell_.state().path(), data->dataset->ref.name);
        slot->button->setChecked(true);
        stack_->setCurrentWidget(slot->page);
    }
    if (stop.list.drill) drillDown_->open(stop.list);
}

void MainWindow::showDecisions() {
    WorkspaceState& state = shell_.state();
    const std::string dataset = shell_.decisions().current();
    for (const DatasetVersion& version : state.versions() | std::views::reverse) {
        if (version.ref.name != dataset) continue;
        state.select(version.ref);
        break;
    }
    visit<ReviewPage>("Review")->showDecisions();
}

void MainWindow::fitFrame() {
    constexpr int roomForNames = 1200;
    const bool isTouring = tour_ != nullptr && !tour_->isHidden();
    rail_->setNarrow(shell_.isPresenting() || width() < roomForNames);
    topBar_->setHidden(shell_.isPresenting() || isTouring);
    // The tour has the same keys.
    back_->setEnabled(!isTouring && history_.canGo(false));
    forward_->setEnabled(!isTouring && history_.canGo(true));
}

void MainWindow::offerUnfinishedRun() {
    unfinished_->ask(
        shell_.state().path(),
        [](Workspace& workspace, const Task& /*task*/) { return unfinishedRuns(workspace); },
        [this](std::vector<Run> runs) {
            if (runs.empty()) return;
            giveContrastingTitles(runs);
            const Run& first = runs.front();
            notices_->offer(qt("Training was interrupted on " + first.dataset.toString() + ": " +
                               listed(transformed(runs, &Run::title), "and", 3) + '.'),
                            "Go on training", [this, runs](bool isAccepted) {
                                if (isAccepted) return visit<TrainPage>("Train")->resume(runs);
                                for (const Run& run : runs)
                                    forgetUnfinished(Workspace(shell_.state().path()), run.id);
                            });
        });
}

void MainWindow::takeStep(const NextStep& step) {
    using enum NextStep::Kind;
    if (step.kind == Threshold) {
        showTab("Segments", "Confidence");
    } else if (step.kind == Health) {
        showTab("Data", "Health");
    } else if (step.kind == Programs) {
        showPage("Programs");
    } else if (const PageSlot* slot = preparePage("Review")) {
        static_cast<ReviewPage*>(slot->page)->begin(step);
        showPage("Review");
    }
}

void MainWindow::followState() {
    const WorkspaceState& state = shell_.state();
    setWindowTitle(textOfPath(state.path().filename()));
    if (std::exchange(shownWorkspace_, state.path()) != state.path()) {
        history_ = {};
        notices_->withdrawOffer();
        offerUnfinishedRun();
    }
    if (std::exchange(shownData_, state.data()) != state.data()) {
        drillDown_->dismiss();
        rowPanel_->dismiss();
    }
    shell_.decisions().open(state.path(), state.data() ? state.data()->dataset->ref.name : "");
    for (const PageSlot& slot : pages_) {
        slot.button->setHidden(slot.info.isOffered != nullptr && !slot.info.isOffered(state));
        slot.action->setVisible(!slot.button->isHidden());
        if (slot.button->isHidden() && slot.button->isChecked())
            showPage(pages_.front().info.title);
    }
    const std::optional<QString> wanted = std::exchange(pageToRestore_, {});
    if (!wanted) return;
    if (!state.data()) {
        arriveAt({pages_.front().info.title});
    } else if (state.run() != nullptr &&
               (wanted->isEmpty() || *wanted == pages_.front().info.title)) {
        arriveAt({"Findings"});
    } else {
        arriveAt({wanted->isEmpty() ? "Data" : *wanted});
    }
}

void MainWindow::openWorkspace(const std::filesystem::path& path) {
    whenIdle("Stop and switch", [this, path] {
        pageToRestore_ = QString();
        preparePage("Data");  // Created before loading, to split one long pause into two.
        shell_.state().open(path);
    });
}

void MainWindow::whenIdle(const QString& action, std::function<void()> then) {
    if (!shell_.isBusy()) {
        then();
        return;
    }
    if (shell_.jobs().isStopping() && !shell_.sideJobs().isBusy() &&
        shell_.jobs().entries().size() == 1) {
        afterStopping_ = std::move(then);
        return;
    }
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("A job is running");
    box->setTextFormat(Qt::PlainText);
    box->setText(QString("“%1” is still running.\n\nEverything finished is already saved. Stopped "
                         "training goes on from where it was when you train again with the same "
                         "settings.")
                     .arg((shell_.jobs().isBusy() ? shell_.jobs() : shell_.sideJobs())
                              .entries()
                              .front()
                              .job.title));
    QPushButton* stop = box->addButton(action, QMessageBox::AcceptRole);
    setRole(stop, "primary");
    box->setDefaultButton(box->addButton("Keep running", QMessageBox::RejectRole));
    connect(stop, &QPushButton::clicked, this, [this, then = std::move(then)] {
        if (!shell_.isBusy()) {
            QMetaObject::invokeMethod(this, then, Qt::QueuedConnection);
            return;
        }
        afterStopping_ = then;
        shell_.sideJobs().stopAll();
        shell_.jobs().stopAll();
    });
    box->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (shell_.isBusy()) {
        event->ignore();
        whenIdle("Stop and close", [this] { close(); });
        return;
    }
    QSettings settings;
    settings.setValue("geometry", magnifier_.windowedGeometry());
    for (const PageSlot& slot : pages_) {
        if (slot.button->isChecked()) settings.setValue("page", slot.info.title);
    }
}

void MainWindow::togglePresenting() {
    shell_.setPresenting(!shell_.isPresenting());
    fitFrame();
    magnifier_.setPresenting(shell_.isPresenting());
}

void MainWindow::toggleTheme() {
    applyTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark);
    rememberTheme(currentTheme());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) {
        QMainWindow::keyPressEvent(event);
    } else if (rowPanel_->isVisible()) {
        rowPanel_->dismiss();
    } else if (drillDown_->isVisible()) {
        showPage(here().page);
    } else if (shell_.isPresenting()) {
        togglePresenting();
    }
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    fitFrame();
    magnifier_.fitType();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    droppedFiles(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    const Paths paths = droppedFiles(*event);
    if (paths.empty()) return;
    if (paths.size() == 1 && paths[0].extension() == ".tailscope") {
        openWorkspace(paths[0]);
    } else {
        openImportDialog(shell_, this, paths);
    }
}

}  // namespace tailscope::ui
