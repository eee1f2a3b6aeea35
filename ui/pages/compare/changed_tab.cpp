#include "ui/pages/compare/changed_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QTabBar>
#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "core/base/wording.h"
#include "ui/models/example_model.h"
#include "ui/pages/data/difference_view.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

constexpr int longestInCell = 36;

Cell programCell(const Example& gold, const Outcome& answer) {
    const QString verdict = describeAnswer(gold, answer);
    return {.text = shortened(verdict, longestInCell),
            .swatch = answer.right ? colourOfRight() : colourOfWrong(),
            .tooltip = verdict + '\n' + qt(answer.prediction.program)};
}

/// Shows the intent if the two predictions differ in it, and otherwise the slots that `other`
/// lacks.
Cell answerCell(const Example& gold, const Prediction& answer, const Prediction& other,
                bool right) {
    Cell cell{.text = answer.missing ? "no answer" : qt(answer.intent),
              .swatch = right ? colourOfRight() : colourOfWrong(),
              .tooltip = (right ? "Right. " : "Wrong. ") + qt(answer.intent) + ": " +
                         markedText(gold.text, answer.slots)};
    if (answer.missing || answer.intent != other.intent) return cell;
    QStringList own;
    for (const Slot& slot : answer.slots) {
        const auto isSame = [&slot](const Slot& each) {
            return each.label == slot.label && each.span == slot.span;
        };
        if (std::ranges::none_of(other.slots, isSame))
            own << qt(slot.label) + " = " + qt(slot.span.of(gold.text));
    }
    cell.text = own.isEmpty() ? "no such slot" : shortened(own.join(", "), longestInCell);
    return cell;
}

TableRow rowOf(const Comparison& comparison, std::size_t outcome, bool fixed) {
    const Evaluation& first = *comparison.a.front();
    const Example& gold = first.gold(first.outcomes[outcome]);
    const Outcome& before = majorityOutcome(comparison.a, outcome, !fixed);
    const Outcome& after = majorityOutcome(comparison.b, outcome, fixed);
    const auto cellOf = [&](const Outcome& answer, const Outcome& other) {
        return first.ofPrograms
                   ? programCell(gold, answer)
                   : answerCell(gold, answer.prediction, other.prediction, answer.right);
    };
    return {
        {{fixed ? "fixed" : "broken"},
         {.text = qt(gold.text),
          .tooltip = first.ofPrograms ? qt(gold.text + '\n' + gold.program)
                                      : qt(gold.intent) + ": " + markedText(gold.text, gold.slots)},
         cellOf(before, after),
         cellOf(after, before),
         countCell(gold.count)},
        {},
        {comparison.b.front()->dataset, {after.row}}};
}

}  // namespace

ChangedTab::ChangedTab() {
    scope_->setMaximumWidth(260);
    setLayout(
        column({card(column({row({{summary_, 1}, scope_, which_}, 8), {table_, 1}}, 4), 18, 10)}));
    connect(scope_, &QComboBox::activated, this, [this] { showRows(); });
    connect(which_, &QTabBar::currentChanged, this, [this] { showRows(); });
}

void ChangedTab::present(RunComparisonPtr result, std::vector<Scope> scopes) {
    result_ = std::move(result);
    scopes_ = std::move(scopes);
    scope_->clear();
    for (const Scope& scope : scopes_) scope_->addItem(scope.name.text);
    showRows();
}

void ChangedTab::choose(int scope, Changed which) {
    scope_->setCurrentIndex(scope);
    const QSignalBlocker quiet(which_);
    which_->setCurrentIndex(static_cast<int>(which));
    showRows();
    table_->setFocus();
}

void ChangedTab::showRows() {
    const Comparison& comparison = result_->comparison;
    const Difference& difference = *scopes_[scope_->currentIndex()].difference;
    const auto which = static_cast<Changed>(which_->currentIndex());
    std::vector<std::pair<std::size_t, bool>> changes;
    for (const bool fixed : {false, true}) {
        if (which == (fixed ? Changed::Broken : Changed::Fixed)) continue;
        for (const std::size_t outcome : fixed ? difference.fixed : difference.broken)
            changes.emplace_back(outcome, fixed);
    }
    const Evaluation& first = *comparison.a.front();
    std::ranges::stable_sort(changes, std::greater(), [&first](const auto& change) {
        return first.gold(first.outcomes[change.first]).count;
    });

    const QString answer = first.ofPrograms
                               ? "How its program differs from the gold one."
                               : "Its intent, or the slots in which the two answers differ.";
    ViewTable table{.columns = {{"Change"},
                                {"Utterance"},
                                {"A's answer", answer},
                                {"B's answer", answer},
                                {"Count", {}, true}},
                    .stretch = 1};
    for (const auto& [outcome, fixed] : changes | std::views::take(mostChangesListed))
        table.rows.push_back(rowOf(comparison, outcome, fixed));
    table_->setTable(std::move(table));
    summary_->setText(
        qt(fmt::format("B fixes {} and breaks {}.", counted(std::ssize(difference.fixed), "row"),
                       withCommas(std::ssize(difference.broken)))) +
        noteOnListing(changes.size()));
}

}  // namespace tailscope::ui
