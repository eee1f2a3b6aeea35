#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ui/frame/notice_bar.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"

class QPushButton;

namespace tailscope::ui {

class DrillDown;
class NavigationRail;

/// Names the application for QSettings, and applies the remembered theme.
void prepareApplication();

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(const std::filesystem::path& workspace);
    ~MainWindow() override;

    Shell& shell() { return shell_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct PageSlot {
        PageInfo info;
        QPushButton* button = nullptr;
        Page* page = nullptr;  ///< Created when first shown, so that start-up is faster.
    };

    QMenu* makeWorkspaceMenu();
    void connectShell();
    /// Creates the page if necessary. Returns null for a page that is hidden.
    PageSlot* preparePage(const QString& title);
    void showPage(const QString& title);
    void takeStep(const NextStep& step);
    void followState();
    void togglePresenting();
    void openWorkspace(const std::filesystem::path& path);

    /// Calls `then` once no job is running. If one is, first asks the user whether to stop it.
    void whenIdle(const QString& action, std::function<void()> then);

    Shell shell_;
    NavigationRail* rail_;
    NoticeBar* notices_ = new NoticeBar;
    QStackedWidget* stack_ = new QStackedWidget;
    DrillDown* drillDown_;
    std::vector<PageSlot> pages_;
    std::function<void()> afterStopping_;
    std::shared_ptr<const LoadedDataset> shownData_;
    QByteArray windowedGeometry_;  ///< The geometry to restore after presenting.
    /// Shown once the workspace has loaded, if it has data. Empty for whichever suits it.
    std::optional<QString> pageToRestore_;
};

}  // namespace tailscope::ui
