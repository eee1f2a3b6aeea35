#include "ui/pages/programs/programs_page.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>
#include <algorithm>
#include <ranges>

#include "core/workbench/runs.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

enum Tab : std::uint8_t { Turns, Errors, Try, Editor };

const Run* newestParser(const WorkspaceState& state) {
    const auto runs = state.runs() | std::views::reverse;
    const auto found = std::ranges::find_if(runs, predictsPrograms);
    return found == runs.end() ? nullptr : &*found;
}

}  // namespace

ProgramsPage::ProgramsPage(Shell& shell) : Page(shell) {
    add_->setToolTip("Score a parser's file: the leaderboard's JSON Lines, or one program a line.");
    auto* turns = new QSplitter;
    turns->setHandleWidth(8);
    turns->addWidget(card(list_, 8, 8));
    turns->addWidget(turnOrNone_);
    turns->setCollapsible(1, false);
    turns->setStretchFactor(1, 1);
    turns->setSizes({224, 800});
    tabs_->addTab(turns, "Turns");
    tabs_->addTab(errorsOrNone_, "Errors");
    tabs_->addTab(try_, "Try a turn");
    tabs_->addTab(card(editor_, 12, 12), "Editor");
    tabs_->setCornerWidget(toolbar_);
    rememberTab(tabs_, "Programs");
    setContent("Programs", row({filters_, add_}, 8), column({tabs_}));
    connectParts();
}

void ProgramsPage::connectParts() {
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { showTab(); });
    connect(filters_, &TurnFilters::changed, this, [this] { applyFilters(); });
    connect(list_, &TurnList::turnChosen, this,
            [this](const Example& turn, const Outcome* outcome) {
                turnOrNone_->showContent();
                turn_->present(turn, outcome);
                try_->suggest(turn);
                showTab();
            });
    connect(list_, &TurnList::emptied, this, [this] {
        turnOrNone_->showEmpty(
            {"search", "No turn matches", "Try fewer words, or loosen a filter."});
        showTab();
    });
    const auto edit = [this](const std::string& source) {
        editor_->setText(source);
        tabs_->setCurrentIndex(Editor);
        editor_->setFocus();
    };
    connect(turn_, &TurnView::editWanted, this, edit);
    connect(try_->pane(), &ProgramPane::editWanted, this, edit);
    connect(try_, &TryTab::changed, this, [this] { showTab(); });
    // Updates the toolbar's search count as the text changes.
    connect(editor_, &ProgramEditor::changed, this, [this] { showTab(); });
    connect(errors_, &ErrorsTab::opened, this, [this](const std::optional<Result>& result) {
        list_->clearSearch();
        filters_->choose(result);
        tabs_->setCurrentIndex(Turns);
        list_->setFocus();
    });
    connect(toolbar_, &GraphToolbar::formChosen, turn_, &TurnView::setForm);
    connect(toolbar_, &GraphToolbar::formChosen, try_, &TryTab::setForm);
    connect(toolbar_, &GraphToolbar::stepped, this, [this](GraphView* graph, NodeId node) {
        if (graph == editor_->graph()) {
            editor_->select(node);
        } else if (graph == try_->pane()->graph()) {
            try_->pane()->select(node);
        } else {
            turn_->select(graph, node);
        }
    });
    connect(loading_, &Requests::failed, this, [this](const QString& message) {
        report_.reset();
        showEmpty({"warning", "This run cannot be shown", message});
    });
}

bool ProgramsPage::isOffered(const WorkspaceState& state) {
    return (state.data() && state.data()->hasPrograms) || newestParser(state) != nullptr;
}

void ProgramsPage::tryATurn() {
    tabs_->setCurrentIndex(Try);
    try_->setFocus();
}

void ProgramsPage::focusSearch() {
    tabs_->setCurrentIndex(Turns);
    list_->focusSearch();
}

void ProgramsPage::showTurn(const Example& turn) {
    tabs_->setCurrentIndex(Turns);
    list_->clearSearch();
    list_->prefer(turn.id);
    if (report_ && !loading_->isPending()) {
        filters_->showAllOf(turn.split);
    } else {
        splitWanted_ = turn.split;
    }
}

void ProgramsPage::refresh() {
    const auto& data = shell().state().data();
    if (!data || !data->hasPrograms) {
        loading_->cancel();
        report_.reset();
        showNoPrograms();
        return;
    }
    if (!report_ || report_->dataset != data->dataset)
        showEmpty({.icon = "programs", .title = "Reading the programs…"});
    load({});
}

void ProgramsPage::showNoPrograms() {
    const QString promise =
        "This page will draw each turn's program as a graph, with gold beside predicted.";
    const Run* parser = newestParser(shell().state());
    if (parser == nullptr) {
        showNoData("programs", promise);
        return;
    }
    showEmpty(
        {"programs", "This data set has no programs", promise,
         "Switch to " + qt(parser->dataset.name),
         [this, ref = parser->dataset, id = parser->id] { shell().state().select(ref, id); }});
}

void ProgramsPage::load(std::optional<Split> wanted) {
    const WorkspaceState& state = shell().state();
    std::optional<Run> run;
    if (state.run() != nullptr && predictsPrograms(*state.run())) run = *state.run();
    loading_->ask(
        [path = state.path(), dataset = state.data()->dataset, run, earlier = report_,
         split = wanted.value_or(run ? run->mainSplit() : Split::Test)](const Task& task) {
            return makeProgramsReport(path, dataset, run, split, earlier, task);
        },
        [this](const ProgramsReportPtr& report) { present(report); });
}

void ProgramsPage::present(const ProgramsReportPtr& report) {
    report_ = report;
    filters_->offer(report);
    setSubtitle(report->evaluation ? "Scored on the " + qt(nameOf(report->scored)) + " set"
                                   : "Gold only");
    setRole(add_, report->evaluation ? "" : "primary");
    showContent();
    if (const auto split = std::exchange(splitWanted_, {})) filters_->showAllOf(*split);
    applyFilters();
}

void ProgramsPage::applyFilters() {
    const TurnQuery query = filters_->query();
    const Run* run = shell().state().run();
    if (report_->evaluation && query.split && *query.split != report_->scored && run != nullptr &&
        run->scores.contains(*query.split)) {
        load(query.split);
        return;
    }
    listing_->ask(
        [report = report_, query](const Task& task) {
            return std::make_shared<const Listing>(listTurns(*report, query, task));
        },
        [this](const std::shared_ptr<const Listing>& listing) { list_->setListing(listing); });
    showTab();
}

void ProgramsPage::showTab() {
    if (!report_) return;
    const int tab = tabs_->currentIndex();
    if (tab == Try) try_->followRun();
    filters_->setVisible(tab == Turns || tab == Errors);
    filters_->setForFigures(tab == Errors);
    toolbar_->setVisible(tab != Errors);
    if (tab != Errors) {
        toolbar_->setGraphs(visibleGraphs(), tab != Editor);
    } else if (report_->evaluation) {
        errorsOrNone_->showContent();
        errors_->present(report_->evaluation, filters_->query().segment);
    } else {
        errorsOrNone_->showEmpty(
            {"programs", "No parser has been scored on this data yet",
             "This tab will show its exact match, its errors by kind, and which function took the "
             "place of which.",
             "Train a parser", shell().pageOpener("Train"), "Add predictions…",
             [this] { openPredictionsDialog(this->shell(), this); }});
    }
}

std::vector<GraphView*> ProgramsPage::visibleGraphs() const {
    if (tabs_->currentIndex() == Editor) return {editor_->graph()};
    if (tabs_->currentIndex() == Try) return try_->graphs();
    return turn_->isHidden() ? std::vector<GraphView*>() : turn_->graphs();
}

}  // namespace tailscope::ui
