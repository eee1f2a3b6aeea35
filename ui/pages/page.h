#pragma once

#include <QString>
#include <QWidget>
#include <vector>

class QLabel;
class QPushButton;
class QTabWidget;

namespace tailscope::ui {

class ContentOrEmpty;
class Requests;
class Shell;
class WorkspaceState;
struct EmptyState;

/// The base of every page. All pages show the shared data set and run.
class Page : public QWidget {
public:
    /// Called on Ctrl+F.
    virtual void focusSearch() {}

    /// Does nothing if the page has no tab with that title.
    void showTab(const QString& title);

protected:
    explicit Page(Shell& shell);

    /// Updates the page from the shell's state. Called after that changes, once the page is
    /// visible.
    virtual void refresh() = 0;

    /// Lays the page out under the usual heading, with `controls` at the heading's right.
    void setContent(const QString& title, QLayout* controls, QLayout* body);
    void setSubtitle(const QString& text);
    void showContent();
    void showEmpty(const EmptyState& state);

    /// The placeholder for a page with no data set. `promise` describes what the page will show.
    void showNoData(const QString& icon, const QString& promise);

    /// The placeholder for a page with no run. It offers to train one or to add predictions.
    void showNoRun(const QString& icon, const QString& title, const QString& promise);

    /// Restores the current tab from QSettings, and saves it on change. Call it after adding the
    /// tabs.
    void rememberTab(QTabWidget* tabs, const QString& key);

    /// An "Add predictions…" button.
    QPushButton* predictionsButton(const char* role = "");
    /// A "Make head, body and tail…" button.
    QPushButton* enrichButton();

    [[nodiscard]] Shell& shell() const { return shell_; }
    void showEvent(QShowEvent* event) override;

private:
    void nameChartSource();

    Shell& shell_;
    QLabel* subtitle_ = nullptr;
    ContentOrEmpty* content_ = nullptr;
    bool stale_ = true;
};

/// Creates a `Requests`, owned by `parent`, whose errors appear in the notice bar.
Requests* reportedRequests(Shell& shell, QObject* parent);

struct PageInfo {
    QString title;
    QString icon;
    QString shortcut;
    Page* (*make)(Shell&) = nullptr;
    /// If set, the page is hidden while this returns false.
    bool (*isOffered)(const WorkspaceState&) = nullptr;
};

/// All pages, in the sidebar's order. To add a page, add a row to this table.
std::vector<PageInfo> pageTable();

}  // namespace tailscope::ui
