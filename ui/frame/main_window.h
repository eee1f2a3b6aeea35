#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ui/frame/history.h"
#include "ui/frame/magnifier.h"
#include "ui/frame/notice_bar.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"

class QMenuBar;
class QPushButton;

namespace tailscope::ui {

class NavigationRail;
class RowPanel;
class TourBar;

/// Names the application for QSettings, and applies the remembered theme.
void prepareApplication();

class MainWindow : public QMainWindow {
public:
    explicit MainWindow(const std::filesystem::path& workspace);
    ~MainWindow() override;

    Shell& shell() { return shell_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct PageSlot {
        PageInfo info;
        QPushButton* button = nullptr;
        QAction* action = nullptr;
        Page* page = nullptr;  ///< Created when first shown, so that start-up is faster.
    };

    QWidget* makeMenus();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addGoMenu();
    void addHelpMenu();
    QAction* addCommand(QMenu* menu, const QString& text, const QString& keys,
                        const std::function<void()>& run);

    TourBar* makeTour();
    void connectShell();
    /// Creates the page if necessary. Returns null for a page that is hidden.
    PageSlot* preparePage(const QString& title);
    [[nodiscard]] Page& currentPage() const;
    /// Shows the page, and returns it if it is offered.
    template <typename Kind>
    Kind* visit(const QString& title);
    void showPage(const QString& title);
    void showTab(const QString& page, const QString& tab);
    void showDecisions();
    [[nodiscard]] History::Stop here() const;
    void goTo(const History::Stop& stop);
    void arriveAt(const History::Stop& stop);
    void retrace(bool forward);
    void fitFrame();
    void offerUnfinishedRun();
    void takeStep(const NextStep& step);
    void followState();
    void togglePresenting();
    static void toggleTheme();
    void openWorkspace(const std::filesystem::path& path);

    /// Calls `then` once no job is running. If one is, first asks the user whether to stop it.
    void whenIdle(const QString& action, std::function<void()> then);

    Shell shell_;
    Magnifier magnifier_{*this};
    NavigationRail* rail_;
    QMenuBar* menus_ = nullptr;
    QWidget* topBar_ = nullptr;
    RowPanel* rowPanel_;
    TourBar* tour_ = nullptr;
    History history_;
    QAction* back_ = nullptr;
    QAction* forward_ = nullptr;
    Requests* unfinished_ = new Requests(this);
    std::filesystem::path shownWorkspace_;
    NoticeBar* notices_ = new NoticeBar;
    QStackedWidget* stack_ = new QStackedWidget;
    DrillDown* drillDown_;
    std::vector<PageSlot> pages_;
    std::function<void()> afterStopping_;
    std::shared_ptr<const LoadedDataset> shownData_;
    /// Shown once the workspace has loaded, if it has data. Empty for whichever suits it.
    std::optional<QString> pageToRestore_;
};

}  // namespace tailscope::ui
