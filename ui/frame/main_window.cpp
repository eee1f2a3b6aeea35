#include "ui/frame/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <algorithm>
#include <utility>

#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/dialogs/runs/cluster_dialog.h"
#include "ui/dialogs/runs/model_dialog.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/dialogs/runs/report_dialog.h"
#include "ui/dialogs/runs/storage_dialog.h"
#include "ui/frame/change_watcher.h"
#include "ui/frame/drill_down.h"
#include "ui/frame/job_strip.h"
#include "ui/frame/memory.h"
#include "ui/frame/navigation_rail.h"
#include "ui/frame/selector_bar.h"
#include "ui/frame/tour_bar.h"
#include "ui/pages/programs/programs_page.h"
#include "ui/pages/review/review_page.h"
#include "ui/pages/train/train_page.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"
#include "ui/widgets/explain.h"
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
      rail_(new NavigationRail([this] { togglePresenting(); })),
      pageToRestore_(QSettings().value("page", "Start").toString()) {
    QWidget* stage = panel(column({stack_}));
    drillDown_ = new DrillDown(stage, [this](const Example& turn) {
        showPage("Programs");
        if (auto* page = dynamic_cast<ProgramsPage*>(stack_->currentWidget())) page->showTurn(turn);
    });
    const auto tryOut = [this](const QString& utterance) {
        showPage("Train");
        if (auto* page = dynamic_cast<TrainPage*>(stack_->currentWidget())) page->tryOut(utterance);
    };
    whenAskedToExplain(this, tryOut);
    connect(&shell_, &Shell::trialWanted, this, [this] {
        showPage("Programs");
        if (auto* page = dynamic_cast<ProgramsPage*>(stack_->currentWidget())) page->tryATurn();
    });
    auto* selectors = new SelectorBar(shell_.state(), makeWorkspaceMenu());
    auto* tour = new TourBar(
        shell_, {.show =
                     [this](const QString& page, const QString& tab) {
                         showPage(page);
                         static_cast<Page*>(stack_->currentWidget())->showTab(tab);
                     },
                 .train =
                     [this] {
                         if (auto* page = dynamic_cast<TrainPage*>(stack_->currentWidget()))
                             page->train();
                     },
                 .tryOut = tryOut,
                 .setTouring = [selectors](bool setTouring) { selectors->setHidden(setTouring); }});
    connect(&shell_, &Shell::tourWanted, tour, &TourBar::begin);
    QWidget* work =
        panel(column({selectors, tour, notices_, {stage, 1}, new JobStrip(shell_.jobs())}, 0));
    setCentralWidget(panel(row({rail_, {work, 1}}, 0)));
    for (const PageInfo& info : pageTable()) {
        QPushButton* opener = rail_->addPage(info.title, info.icon, info.shortcut);
        connect(opener, &QPushButton::clicked, this, [this, info] {
            pageToRestore_.reset();
            showPage(info.title);
        });
        opener->setHidden(info.isOffered != nullptr);
        pages_.push_back({info, opener});
    }
    connectShell();
    watchForChanges(shell_, this);
    new QShortcut(QKeySequence::Find, this, this, [this] {
        if (drillDown_->isVisible()) {
            drillDown_->focusSearch();
        } else {
            static_cast<Page*>(stack_->currentWidget())->focusSearch();
        }
    });
    setAcceptDrops(true);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) resize(1280, 720);
    showPage(pages_.front().info.title);
    stack_->setFocus();
}

MainWindow::~MainWindow() {
    // The widgets and the running job refer to the shell, so they must be destroyed before it.
    shell_.jobs().shutDown();
    delete takeCentralWidget();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

QMenu* MainWindow::makeWorkspaceMenu() {
    auto* menu = new QMenu(this);
    const auto add = [this, menu](const QString& text, const char* keys, auto onTriggered) {
        addAction(menu->addAction(text, QKeySequence(keys), this, onTriggered));
    };
    add("New workspace…", "Ctrl+N", [this] {
        // An existing file is opened, never overwritten.
        askWhereToSave(
            this, "New workspace", "new.tailscope",
            [this](const auto& path) { openWorkspace(path); }, QFileDialog::DontConfirmOverwrite);
    });
    add("Open workspace…", "Ctrl+O", [this] {
        askWhatToOpen(this, "Open a workspace", QFileDialog::ExistingFile,
                      "Workspaces (*.tailscope)",
                      [this](const Paths& paths) { openWorkspace(paths[0]); });
    });
    QMenu* recent = menu->addMenu("Recent workspaces");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const auto& path : recentWorkspaces(shell_.state().path())) {
            recent->addAction(withoutMnemonics(textOfPath(path)), this,
                              [this, path] { openWorkspace(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    add("Import files…", "Ctrl+I",
        [this] { chooseAndImport(shell_, this, QFileDialog::ExistingFiles); });
    add("Import a folder…", "Ctrl+Shift+I",
        [this] { chooseAndImport(shell_, this, QFileDialog::Directory); });
    add("Add a model…", "Ctrl+Shift+M", [this] { openModelDialog(shell_, this); });
    add("Add predictions…", "Ctrl+Shift+P", [this] { openPredictionsDialog(shell_, this); });
    add("Save a report…", "Ctrl+Shift+S", [this] { openReportDialog(shell_, this); });
    menu->addSeparator();
    add("Studies on the cluster…", "Ctrl+Shift+J", [this] { openClusterDialog(shell_, this); });
    add("Free up space…", "Ctrl+Shift+D", [this] { openStorageDialog(shell_, this); });
    menu->addSeparator();
    add("Take the tour", "F1", [this] { Q_EMIT shell_.tourWanted(); });
    add("Reload", "F5", [this] { shell_.state().reload(); });
    add("Quit", "Ctrl+Q", [this] { close(); });
    return menu;
}

void MainWindow::connectShell() {
    connect(&shell_, &Shell::pageWanted, this, &MainWindow::showPage);
    connect(&shell_, &Shell::stepWanted, this, &MainWindow::takeStep);
    connect(&shell_, &Shell::workspaceWanted, this, &MainWindow::openWorkspace);
    connect(&shell_, &Shell::drillWanted, drillDown_, &DrillDown::open);
    connect(&shell_, &Shell::problemFound, notices_, &NoticeBar::addError);
    connect(&shell_.state(), &WorkspaceState::failed, this, [this](const QString& message) {
        pageToRestore_.reset();
        notices_->addError(message);
    });
    connect(&shell_.state(), &WorkspaceState::changed, this, &MainWindow::followState);
    connect(&shell_.jobs(), &JobQueue::needsAttention, this, [this](const JobEnd& end) {
        if (!end.warnings.isEmpty()) notices_->addWarnings(end.title, end.warnings);
        if (!end.error.isEmpty()) notices_->addError(end.title + " failed. " + end.error);
    });
    connect(&shell_.jobs(), &JobQueue::entriesChanged, this, [this] {
        if (afterStopping_ && !shell_.jobs().isBusy()) std::exchange(afterStopping_, {})();
    });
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

void MainWindow::showPage(const QString& title) {
    const PageSlot* slot = preparePage(title);
    if (slot == nullptr) return;
    drillDown_->dismiss();
    // Otherwise Qt moves the old page's focus to an arbitrary button, which Space would press.
    if (!rail_->isAncestorOf(focusWidget())) stack_->setFocus();
    slot->button->setChecked(true);
    stack_->setCurrentWidget(slot->page);
}

void MainWindow::takeStep(const NextStep& step) {
    using enum NextStep::Kind;
    const auto showTab = [this](const QString& page, const QString& tab) {
        showPage(page);
        static_cast<Page*>(stack_->currentWidget())->showTab(tab);
    };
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
    if (std::exchange(shownData_, state.data()) != state.data()) drillDown_->dismiss();
    for (const PageSlot& slot : pages_) {
        slot.button->setHidden(slot.info.isOffered != nullptr && !slot.info.isOffered(state));
        if (slot.button->isHidden() && slot.button->isChecked())
            showPage(pages_.front().info.title);
    }
    const std::optional<QString> wanted = std::exchange(pageToRestore_, {});
    if (!wanted) return;
    if (!state.data()) {
        showPage(pages_.front().info.title);
    } else if (state.run() != nullptr &&
               (wanted->isEmpty() || *wanted == pages_.front().info.title)) {
        showPage("Findings");
    } else {
        showPage(wanted->isEmpty() ? "Data" : *wanted);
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
    if (!shell_.jobs().isBusy()) {
        then();
        return;
    }
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("A job is running");
    box->setTextFormat(Qt::PlainText);
    box->setText(QString("“%1” is still running.\n\nEverything finished is already saved. Stopped "
                         "training goes on from where it was when you train again with the same "
                         "settings.")
                     .arg(shell_.jobs().entries().front().job.title));
    QPushButton* stop = box->addButton(action, QMessageBox::AcceptRole);
    setRole(stop, "primary");
    box->setDefaultButton(box->addButton("Keep running", QMessageBox::RejectRole));
    connect(stop, &QPushButton::clicked, this, [this, then = std::move(then)] {
        if (!shell_.jobs().isBusy()) {
            QMetaObject::invokeMethod(this, then, Qt::QueuedConnection);
            return;
        }
        afterStopping_ = then;
        shell_.jobs().stopAll();
    });
    box->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (shell_.jobs().isBusy()) {
        event->ignore();
        whenIdle("Stop and close", [this] { close(); });
        return;
    }
    QSettings settings;
    settings.setValue("geometry", hasLargeType() ? windowedGeometry_ : saveGeometry());
    for (const PageSlot& slot : pages_) {
        if (slot.button->isChecked()) settings.setValue("page", slot.info.title);
    }
}

void MainWindow::togglePresenting() {
    const bool presenting = !hasLargeType();
    if (presenting) windowedGeometry_ = saveGeometry();
    rail_->setNarrow(presenting);
    setLargeType(presenting);
    // Hidden pages would otherwise keep the size hints of the previous font size.
    for (QWidget* widget : findChildren<QWidget*>()) widget->updateGeometry();
    for (QLayout* each : findChildren<QLayout*>()) each->invalidate();
    layout()->activate();
    if (presenting) {
        showFullScreen();
    } else {
        showNormal();
        restoreGeometry(windowedGeometry_);
    }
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
