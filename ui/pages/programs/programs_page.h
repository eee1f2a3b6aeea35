#pragma once

#include <optional>
#include <vector>

#include "ui/pages/page.h"
#include "ui/pages/programs/report.h"

class QPushButton;

namespace tailscope::ui {

class ErrorsTab;
class GraphToolbar;
class GraphView;
class ProgramEditor;
class TryTab;
class TurnFilters;
class TurnList;
class TurnView;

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

    TurnFilters* filters_;
    QPushButton* add_;
    QTabWidget* tabs_;
    GraphToolbar* toolbar_;
    TurnList* list_;
    TurnView* turn_;
    ContentOrEmpty* turnOrNone_;
    ErrorsTab* errors_;
    ContentOrEmpty* errorsOrNone_;
    TryTab* try_;
    ProgramEditor* editor_;
    Requests* loading_;
    Requests* listing_;
    ProgramsReportPtr report_;
    std::optional<Split> splitWanted_;  ///< The split of a turn requested while still loading.
};

}  // namespace tailscope::ui
