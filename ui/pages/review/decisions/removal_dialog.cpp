#include "ui/pages/review/decisions/removal_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/analysis/review/programs.h"
#include "core/base/wording.h"
#include "ui/jobs/requests.h"
#include "ui/style/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

using Effects = std::vector<RemovalEffect>;

QString findingOf(const Effects& effects) {
    std::int64_t fixed = 0;
    std::int64_t broken = 0;
    for (const RemovalEffect& effect : effects) {
        fixed += effect.fixed;
        broken += effect.broken;
    }
    return qt(fmt::format("Without them, a quick model fixes {} and breaks {}.",
                          counted(fixed, "training row"), withCommas(broken)));
}

ViewTable removalTable(const Effects& effects) {
    ViewTable table{
        .columns = {{"Intent"},
                    {"Rows", "Its training rows.", true},
                    {"Removed", {}, true},
                    {"Fixed", "Rows whose out-of-fold answer becomes right.", true},
                    {"Broken",
                     "Rows whose out-of-fold answer becomes wrong. The removed ones count, "
                     "since users go on saying them.",
                     true}}};
    for (const RemovalEffect& effect : effects) {
        table.rows.push_back({{{qt(effect.intent)},
                               countCell(effect.rows),
                               countCell(effect.removed),
                               countCell(effect.fixed),
                               countCell(effect.broken)}});
    }
    return table;
}

using FunctionLosses = std::vector<FunctionLoss>;

QString findingOf(const FunctionLosses& losses) {
    if (losses.empty()) return "No function loses a training row.";
    const auto emptied = std::ranges::count_if(
        losses, [](const FunctionLoss& loss) { return loss.removed == loss.rows; });
    return qt(counted(std::ssize(losses), "function loses", "functions lose") + " training rows" +
              (emptied > 0 ? ", and " + withCommas(emptied) + " would have none left." : "."));
}

ViewTable removalTable(const FunctionLosses& losses) {
    ViewTable table{
        .columns = {{"Function"}, {"Rows", "Its training rows.", true}, {"Removed", {}, true}}};
    table.rows.reserve(losses.size());
    for (const FunctionLoss& loss : losses)
        table.rows.push_back(
            {{{qt(loss.function)}, countCell(loss.rows), countCell(loss.removed)}});
    return table;
}

std::pair<QString, ViewTable> measure(const Removal& removal, const Task& task) {
    if (hasOnlyPrograms(*removal.dataset)) {
        const FunctionLosses losses = functionsLost(*removal.dataset, removal.rows, task);
        return {findingOf(losses), removalTable(losses)};
    }
    const OutOfFoldPtr outOfFold =
        removal.outOfFold ? removal.outOfFold
                          : std::make_shared<const OutOfFoldPredictions>(removal.dataset, task);
    const Effects effects = outOfFold->effectOfRemoving(removal.rows, task);
    return {findingOf(effects), removalTable(effects)};
}

constexpr auto costToIntents =
    "Most diluters are right and must stay. Without them a model takes a trigger for one intent "
    "wherever it stands, and the other intents pay for that.";
constexpr auto costToFunctions =
    "Most diluters are right and must stay. Without them a parser takes a trigger for one function "
    "wherever it stands. These are counts of rows: the cost in accuracy is not measured.";

}  // namespace

void warnOfRemoval(QWidget* parent, const Removal& removal, const QString& action,
                   std::function<void()> onConfirmed) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qt("Remove " + counted(std::ssize(removal.rows), "row") + " in all?"));
    const bool ofPrograms = hasOnlyPrograms(*removal.dataset);
    QLabel* finding = paragraph(
        ofPrograms ? "Counting their functions…" : "Training a quick model without them…", "badge");
    finding->setAccessibleName("Effect");
    auto* table = new FigureTable(ofPrograms ? "Effect by function" : "Effect by intent");
    QPushButton* cancel = button("Cancel", [dialog] { dialog->reject(); }, "primary");
    dialog->setLayout(
        padded(column({label(dialog->windowTitle(), "title"),
                       paragraph(ofPrograms ? costToFunctions : costToIntents, "muted"),
                       finding,
                       {card(table, 8, 4), 1},
                       row({spring, button(action, [dialog] { dialog->accept(); }), cancel})},
                      12),
               26, 22));
    cancel->setDefault(true);
    dialog->resize(600, 500);
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(onConfirmed));

    auto* requests = new Requests(dialog);
    QObject::connect(requests, &Requests::failed, finding, &QLabel::setText);
    requests->ask([removal](const Task& task) { return measure(removal, task); },
                  [finding, table](const std::pair<QString, ViewTable>& answer) {
                      finding->setText(answer.first);
                      table->setTable(answer.second);
                  });
    dialog->open();
    cancel->setFocus();
}

}  // namespace tailscope::ui
