#pragma once

#include <QTabWidget>
#include <optional>
#include <vector>

#include "ui/jobs/requests.h"
#include "ui/pages/page.h"
#include "ui/pages/programs/errors_tab.h"
#include "ui/pages/programs/graph_toolbar.h"
#include "ui/pages/programs/report.h"
#include "ui/pages/programs/try_tab.h"
#include "ui/pages/programs/turn_filters.h"
#include "ui/pages/programs/turn_list.h"
#include "ui/pages/programs/turn_view.h"
#include "ui/programs/program_editor.h"
#include "ui/widgets/empty_state.h"

class QPushButton;

namespace tailscope::ui {

class GraphView;

/// Each turn's dialogue and program, as text and as a graph, with gold beside predicted.
class ProgramsPage : public Page {
public:
    explicit ProgramsPage(Shell& shell);

    /// True if the selected data set has programs, or any data set has a parser's run.
    static bool isOffered(const WorkspaceState& state);

    void focusSearch() override;

    /// Loosens the filters so that the turn is listed, and selects it.
    void showTurn(const Example& turn);

    /// Opens the "Try a turn" tab.
    void tryATurn();

protected:
    void refresh() override;

private:
    void connectParts();
    void showNoPrograms();
    void load(std::optional<Split> wanted);
    void present(const ProgramsReportPtr& report);
    void applyFilters();
    void showTab();
    [[nodiscard]] std::vector<GraphView*> visibleGraphs() const;

    TurnFilters* filters_ = new TurnFilters;
    QPushButton* add_ = predictionsButton();
    QTabWidget* tabs_ = new QTabWidget;
    GraphToolbar* toolbar_ = new GraphToolbar;
    TurnList* list_ = new TurnList;
    TurnView* turn_ = new TurnView;
    ContentOrEmpty* turnOrNone_ = new ContentOrEmpty(turn_);
    ErrorsTab* errors_ = new ErrorsTab(shell());
    ContentOrEmpty* errorsOrNone_ = new ContentOrEmpty(errors_);
    TryTab* try_ = new TryTab(shell());
    ProgramEditor* editor_ = new ProgramEditor;
    Requests* loading_ = new Requests(this);
    Requests* listing_ = reportedRequests(shell(), this);
    ProgramsReportPtr report_;
    std::optional<Split> splitWanted_;  ///< The split of a turn requested while still loading.
};

}  // namespace tailscope::ui
