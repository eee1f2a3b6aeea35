#include "ui/pages/review/removal_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <format>
#include <utility>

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
    return qt(std::format("Without them, a quick model fixes {} and breaks {}.",
                          counted(fixed, "training row"), withCommas(broken)));
}

Table tableOf(const Effects& effects) {
    Table table{.columns = {{"Intent"},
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

}  // namespace

void warnOfRemoval(QWidget* parent, const Removal& removal, const QString& action,
                   std::function<void()> onConfirmed) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(qt("Remove " + counted(std::ssize(removal.rows), "row") + " in all?"));
    QLabel* finding = paragraph("Training a quick model without them…", "badge");
    finding->setAccessibleName("Effect");
    auto* table = new FigureTable("Effect by intent");
    QPushButton* cancel = button("Cancel", [dialog] { dialog->reject(); }, "primary");
    dialog->setLayout(padded(
        column({label(dialog->windowTitle(), "title"),
                paragraph(
                    "Most diluters are right and must stay. Without them a model takes a trigger "
                    "for one intent wherever it stands, and the other intents pay for that.",
                    "muted"),
                finding,
                {card(padded(column({table}), 8, 4)), 1},
                row({spring, button(action, [dialog] { dialog->accept(); }), cancel})},
               12),
        26, 22));
    cancel->setDefault(true);
    dialog->resize(600, 500);
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(onConfirmed));

    auto* requests = new Requests(dialog);
    QObject::connect(requests, &Requests::failed, finding, &QLabel::setText);
    requests->ask(
        [removal](const Task& task) {
            const OpinionsPtr opinions =
                removal.opinions ? removal.opinions
                                 : std::make_shared<const Opinions>(removal.dataset, task);
            return opinions->effectOfRemoving(removal.rows, task);
        },
        [finding, table](const Effects& effects) {
            finding->setText(findingOf(effects));
            table->setTable(tableOf(effects));
        });
    dialog->open();
    cancel->setFocus();
}

}  // namespace tailscope::ui
