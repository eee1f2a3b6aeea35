// The window's menu bar, and with it every shortcut that works on all pages.

#include <QBoxLayout>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>

#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/help/command_palette.h"
#include "ui/dialogs/help/manual.h"
#include "ui/dialogs/runs/cluster_dialog.h"
#include "ui/dialogs/runs/model_dialog.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/dialogs/runs/report_dialog.h"
#include "ui/dialogs/runs/storage_dialog.h"
#include "ui/frame/main_window.h"
#include "ui/frame/memory.h"
#include "ui/style/text.h"

namespace tailscope::ui {

QWidget* MainWindow::makeMenus() {
    menus_ = new QMenuBar;
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    addHelpMenu();
    const auto buttonFor = [](const QString& icon, QAction* action) {
        QPushButton* made =
            iconButton(icon, action->text() + " (" + action->shortcut().toString() + ')',
                       [action] { action->trigger(); });
        connect(action, &QAction::enabledChanged, made, &QWidget::setEnabled);
        return made;
    };
    return panel(row({menus_, buttonFor("left", back_), buttonFor("right", forward_)}, 0));
}

QAction* MainWindow::addCommand(QMenu* menu, const QString& text, const QString& keys,
                                const std::function<void()>& run) {
    QAction* action = menu->addAction(text, this, run);
    action->setShortcuts(QKeySequence::listFromString(keys));
    addAction(action);  // So that its keys work while the menus are hidden.
    return action;
}

void MainWindow::addFileMenu() {
    QMenu* menu = menus_->addMenu("&File");
    addCommand(menu, "New workspace…", "Ctrl+N", [this] {
        // An existing file is opened, never overwritten.
        askWhereToSave(
            this, "New workspace", "new.tailscope",
            [this](const auto& path) { openWorkspace(path); }, QFileDialog::DontConfirmOverwrite);
    });
    addCommand(menu, "Open workspace…", "Ctrl+O", [this] {
        askWhatToOpen(this, "Open a workspace", QFileDialog::ExistingFile,
                      "Workspaces (*.tailscope)",
                      [this](const Paths& paths) { openWorkspace(paths[0]); });
    });
    QMenu* recent = menu->addMenu("Recent workspaces");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const auto& path : recentWorkspaces(shell_.state().path()))
            recent->addAction(withoutMnemonics(textOfPath(path)), this,
                              [this, path] { openWorkspace(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    menu->addSeparator();
    addCommand(menu, "Import files…", "Ctrl+I",
               [this] { chooseAndImport(shell_, this, QFileDialog::ExistingFiles); });
    addCommand(menu, "Import a folder…", "Ctrl+Shift+I",
               [this] { chooseAndImport(shell_, this, QFileDialog::Directory); });
    addCommand(menu, "Add a model…", "Ctrl+Shift+M", [this] { openModelDialog(shell_, this); });
    addCommand(menu, "Add predictions…", "Ctrl+Shift+P",
               [this] { openPredictionsDialog(shell_, this); });
    addCommand(menu, "Save a report…", "Ctrl+Shift+S", [this] { openReportDialog(shell_, this); });
    menu->addSeparator();
    addCommand(menu, "Studies on the cluster…", "Ctrl+Shift+J",
               [this] { openClusterDialog(shell_, this); });
    addCommand(menu, "Free up space…", "Ctrl+Shift+D", [this] { openStorageDialog(shell_, this); });
    menu->addSeparator();
    addCommand(menu, "Reload", "F5", [this] { shell_.state().reload(); });
    addCommand(menu, "Quit", "Ctrl+Q", [this] { close(); });
}

void MainWindow::addEditMenu() {
    QMenu* menu = menus_->addMenu("&Edit");
    Decisions& decisions = shell_.decisions();
    QAction* undo = addCommand(menu, "Undo a decision", "Ctrl+Z",
                               [&decisions] { decisions.undo(decisions.current()); });
    QAction* redo = addCommand(menu, "Redo a decision", "Ctrl+Shift+Z; Ctrl+Y",
                               [&decisions] { decisions.redo(decisions.current()); });
    const auto offer = [undo, redo, &decisions] {
        undo->setEnabled(decisions.canUndo(decisions.current()));
        redo->setEnabled(decisions.canRedo(decisions.current()));
    };
    connect(&decisions, &Decisions::changed, menu, offer);
    offer();
    addCommand(menu, "Waiting decisions", "Ctrl+J", [this] { showDecisions(); });
    menu->addSeparator();
    addCommand(menu, "Search", "Ctrl+F", [this] {
        drillDown_->isVisible() ? drillDown_->focusSearch() : currentPage().focusSearch();
    });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menus_->addMenu("&View");
    addCommand(menu, "Command palette…", "Ctrl+K", [this] {
        openCommandPalette(
            this, *menus_,
            drillDown_->isVisible() ? *static_cast<QWidget*>(drillDown_) : currentPage());
    });
    menu->addSeparator();
    addCommand(menu, "Zoom in", "Ctrl++; Ctrl+=", [this] { magnifier_.zoom(1); });
    addCommand(menu, "Zoom out", "Ctrl+-", [this] { magnifier_.zoom(-1); });
    addCommand(menu, "Actual size", {}, [this] { magnifier_.zoom(0); });
    menu->addSeparator();
    addCommand(menu, "Light or dark theme", "Ctrl+D", toggleTheme);
    addCommand(menu, "Present", "F11", [this] { togglePresenting(); });
}

void MainWindow::addGoMenu() {
    QMenu* menu = menus_->addMenu("&Go");
    back_ = addCommand(menu, "Back", "Alt+Left", [this] { retrace(false); });
    forward_ = addCommand(menu, "Forward", "Alt+Right", [this] { retrace(true); });
    menu->addSeparator();
    for (PageSlot& slot : pages_) {
        slot.action = addCommand(menu, slot.info.title, slot.info.shortcut,
                                 [button = slot.button] { button->click(); });
        slot.action->setVisible(!slot.button->isHidden());
    }
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menus_->addMenu("&Help");
    addCommand(menu, "Take the tour", "F1", [this] { Q_EMIT shell_.tourWanted(); });
    addCommand(menu, "Manual", "Shift+F1", [this] { openManual(this, "README.md"); });
    addCommand(menu, "Glossary", {}, [this] { openManual(this, "reference/glossary.md"); });
    addCommand(menu, "Keyboard shortcuts", "Ctrl+/",
               [this] { openManual(this, "reference/shortcuts.md"); });
    menu->addSeparator();
    addCommand(menu, "About Tailscope", {}, [this] { openAbout(this); });
}

}  // namespace tailscope::ui
