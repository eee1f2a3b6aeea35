#pragma once

#include <QString>
#include <QWidget>
#include <vector>

class QLabel;
class QTabWidget;

namespace tailscope::ui {

class ContentOrEmpty;
class Requests;
class Shell;
class WorkspaceState;
struct EmptyState;

/// One question, asked of the shared data set and run.
class Page : public QWidget {
public:
    /// Ctrl+F.
    virtual void focusSearch() {}

    /// Does nothing if the page has no tab with that title.
    void showTab(const QString& title);

protected:
    explicit Page(Shell& shell);

    /// Shows the shell's state. Called when that has changed and the page is in sight.
    virtual void refresh() = 0;

    /// Lays the page out under the usual heading, with `controls` at the heading's right.
    void setContent(const QString& title, QLayout* controls, QLayout* body);
    void setSubtitle(const QString& text);
    void showContent();
    void showEmpty(const EmptyState& state);

    /// The empty state of a page that needs a data set; `promise` says what it will then show.
    void showNoData(const QString& icon, const QString& promise);

    /// The empty state of a page that needs a run: it offers to train one, or to add predictions.
    void showNoRun(const QString& icon, const QString& title, const QString& promise);

    /// Tabs whose choice is remembered. Call it once they have been added.
    void rememberTab(QTabWidget* tabs, const QString& key);

    [[nodiscard]] Shell& shell() const { return shell_; }
    void showEvent(QShowEvent* event) override;

private:
    Shell& shell_;
    QLabel* subtitle_ = nullptr;
    ContentOrEmpty* content_ = nullptr;
    bool stale_ = true;
};

/// Requests, owned by `parent`, whose failures the window shows.
Requests* reportedRequests(Shell& shell, QObject* parent);

struct PageInfo {
    QString title;
    QString icon;
    Page* (*make)(Shell&) = nullptr;
    /// For a page that appears only once the workspace has something for it.
    bool (*isOffered)(const WorkspaceState&) = nullptr;
};

/// In the rail's order. A new page is one row of this table.
std::vector<PageInfo> pageTable();

}  // namespace tailscope::ui
