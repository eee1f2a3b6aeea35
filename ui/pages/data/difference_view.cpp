#include "ui/pages/data/difference_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <ranges>
#include <utility>

#include "core/base/wording.h"
#include "core/data/diff.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

QColor colourOfChange(const Change& change) {
    if (!change.after) return colourOfWrong();
    return change.before ? colourOf(Segment::None) : colourOfRight();
}

}  // namespace

ViewTable changesTable(const Dataset& before, const Dataset& after,
                       const std::vector<Change>& changes) {
    ViewTable table{.columns = {{"Change"}, {"Utterance"}, {"What changed"}, {"Split"}},
                    .stretch = 1};
    for (const Change& change : changes | std::views::take(mostChangesListed)) {
        const Example& example =
            change.after ? after.examples[*change.after] : before.examples[*change.before];
        table.rows.push_back({{{.text = qt(change.kind), .swatch = colourOfChange(change)},
                               {markedText(example.text, example.slots)},
                               {qt(change.what)},
                               {qt(nameOf(example.split))}}});
    }
    return table;
}

QString noteOnListing(std::size_t changes) {
    if (changes <= mostChangesListed) return {};
    return qt(" The first " + withCommas(mostChangesListed) + " are listed.");
}

DifferenceView::DifferenceView(Shell& shell) : shell_(shell) {
    setLayout(column({summary_, {table_, 1}}, 6));
}

void DifferenceView::present(const DatasetRef& before, const DatasetRef& after) {
    const QString span = qt("From " + before.toString() + " to " + after.toString() + ": ");
    summary_->setText(span + "comparing…");
    table_->setTable({});
    requests_->ask(
        shell_.state().path(),
        [before, after](Workspace& workspace, const Task& task) {
            const DatasetPtr older = workspace.dataset(before);
            task.throwIfStopped();
            const DatasetPtr newer = workspace.dataset(after);
            const std::vector<Change> changes = diff(*older, *newer);
            ViewTable table = changesTable(*older, *newer, changes);
            for (std::size_t at = 0; at < table.rows.size(); ++at) {
                if (const auto row = changes[at].after) table.rows[at].source = {newer, {*row}};
            }
            return std::pair(qt(summarise(changes) + '.') + noteOnListing(changes.size()), table);
        },
        [this, span](const std::pair<QString, ViewTable>& answer) {
            summary_->setText(span + answer.first);
            table_->setTable(answer.second);
        });
}

}  // namespace tailscope::ui
