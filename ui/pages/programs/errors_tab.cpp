#include "ui/pages/programs/errors_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "ui/graph/program_colours.h"
#include "ui/pages/page.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

QString explain(MistakeKind kind) {
    switch (kind) {
        case MistakeKind::WrongFunction: return "Another function stands in the gold one's place.";
        case MistakeKind::WrongLiteral: return "A string, number or other value differs.";
        case MistakeKind::MissingArgument: return "The prediction lacks part of the gold program.";
        case MistakeKind::ExtraArgument: return "The prediction has a part that the gold lacks.";
        case MistakeKind::WrongOrder: return "The right arguments are in other places.";
        case MistakeKind::WrongType: return "The right function or value has another type.";
        case MistakeKind::WrongSharing: return "One uses a node twice where the other has two.";
        case MistakeKind::Malformed: break;
    }
    return "The program does not parse.";
}

QWidget* figure(const QString& name, const QString& value, const QString& caption,
                const QString& tooltip, std::function<void()> open) {
    QPushButton* number = button(value, std::move(open), "figure");
    number->setAccessibleName(name);
    number->setAccessibleDescription(value + ' ' + caption);
    number->setToolTip(tooltip);
    return panel(column({number, label(caption, "small")}, 2));
}

QWidget* titled(const QString& title, const QString& note, QWidget* table) {
    return card(column({label(title, "strong"), paragraph(note, "small"), {table, 1}}, 4));
}

}  // namespace

ErrorsTab::ErrorsTab(Shell& shell) : requests_(reportedRequests(shell, this)) {
    setLayout(column(
        {card(banner_, 18, 10),
         {row({{titled("Errors by kind", "A turn counts once under each kind that it has.", kinds_),
                2},
               {titled("Which function took the place of which",
                       "A click on a row lists its turns.", substitutions_),
                3}},
              12),
          1}},
        12));
}

void ErrorsTab::present(const EvaluationPtr& evaluation, Segment segment) {
    if (evaluation == evaluation_ && segment == segment_) return;
    evaluation_ = evaluation;
    segment_ = segment;
    setEnabled(false);  // Until it is updated, a click would open the wrong turns.
    requests_->ask(
        [evaluation, filter = inSegment(segment)](const Task& task) {
            return Figures{score({evaluation}, filter), countMistakes(*evaluation, filter, task),
                           rightTurns(*evaluation, filter)};
        },
        [this](const Figures& figures) {
            showScores(figures);
            showKinds(figures.mistakes);
            showSubstitutions(figures.mistakes);
            setEnabled(true);
        });
}

std::function<void()> ErrorsTab::opener(std::optional<Result> result) {
    return [this, result = std::move(result)] { Q_EMIT opened(result); };
}

void ErrorsTab::showScores(const Figures& figures) {
    const Scores& scores = figures.scores;
    const auto add = [this](const QString& name, const std::optional<Estimate>& estimate,
                            const QString& tooltip, std::optional<Result> result) {
        const Cell cell = estimateCell(estimate);
        banner_->addWidget(figure(
            name, cell.text, name.toLower() + (estimate ? " (" + cell.detail + ')' : QString()),
            tooltip, opener(std::move(result))));
    };
    clearLayout(banner_);
    add("Exact match", scores.exactMatch,
        "The share whose canonical form is the gold one's, with its 95% interval.", figures.right);
    add("On the leaderboard", scores.leaderboard,
        "SMCalFlow's leaderboard also needs a turn's refer calls to be flagged as correct.", {});
    banner_->addWidget(figure("Wrong turns", qt(withCommas(figures.mistakes.wrong.n)), "wrong",
                              "Turns that are no exact match.",
                              opener(Result{"Wrong", figures.mistakes.wrong.outcomes})));
    banner_->addWidget(figure("Turns scored", qt(withCommas(scores.n)),
                              "turns, " + qt(withCommas(scores.distinct)) + " distinct",
                              "The n of these scores.", opener({})));
    banner_->addStretch(1);
}

void ErrorsTab::showKinds(const MistakeSummary& mistakes) {
    ViewTable table{
        .columns = {{"Kind"},
                    {"Turns", {}, true},
                    {"Of the wrong", "The share of the wrong turns that have it.", true}}};
    const auto add = [&](const Cell& name, const MistakeCount& turns) {
        if (turns.n == 0) return;
        const double share = static_cast<double>(turns.n) / static_cast<double>(mistakes.wrong.n);
        table.rows.push_back(
            {{name, countCell(turns.n), {.text = qt(percent(share)), .key = share, .bar = share}},
             opener(Result{name.text, turns.outcomes})});
    };
    for (const auto& [kind, turns] : mistakes.kinds)
        add({.text = titleOf(kind), .swatch = colourOf(kind), .tooltip = explain(kind)}, turns);
    add({.text = "No answer", .swatch = colourOf(Segment::None)}, mistakes.unanswered);
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const TableRow& row) { return row.cells[1].key; });
    kinds_->setTable(std::move(table));
}

void ErrorsTab::showSubstitutions(const MistakeSummary& mistakes) {
    ViewTable table{.columns = {{"Gold"}, {"Predicted"}, {"Turns", {}, true}}, .stretch = 1};
    table.rows.reserve(mistakes.substitutions.size());
    const auto cellOf = [](const std::string& function) {
        return Cell{.text = shortened(qt(function), 32), .tooltip = qt(function)};
    };
    for (const Substitution& each : mistakes.substitutions) {
        table.rows.push_back(
            {{cellOf(each.gold), cellOf(each.predicted), countCell(each.turns.n)},
             opener(Result{qt(each.predicted + " for " + each.gold), each.turns.outcomes})});
    }
    substitutions_->setTable(std::move(table));
}

}  // namespace tailscope::ui
