#include "ui/pages/review/queue/gold_turn.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <span>

#include "core/data/diff.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

/// Shortens each turn, since a tall label would push the program out of the window.
QString linesOf(std::span<const Turn> turns) {
    QStringList lines;
    for (const Turn& turn : turns)
        lines << capitalised(qt(turn.speaker)) + ": " + shortened(qt(turn.text).simplified());
    return lines.join('\n');
}

}  // namespace

QString recentContext(const Example& row) {
    if (row.context.empty()) return "The dialogue starts here.";
    return linesOf(std::span(row.context).last(std::min<std::size_t>(2, row.context.size())));
}

GoldTurn::GoldTurn() {
    QLayout* parts =
        column({context_, utterance_, rule(), fault_, {program_, 1}, difference_, {rival_, 1}}, 6);
    setLayout(column({card(parts, 14, 12)}));
    // Ignore the size hint, so that the width is the same for every row.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    hide();
}

void GoldTurn::present(const Example& row, const Example* rival) {
    context_->setText(recentContext(row));
    context_->setToolTip(row.context.empty() ? "" : asRichText(linesOf(row.context)));
    utterance_->setText("User: " + shortened(qt(row.text).simplified()));
    program_->setSource(row.program);
    fault_->setText(program_->error() ? shortened(program_->error()->what()) : "");
    fault_->setVisible(program_->error().has_value());
    difference_->setVisible(rival != nullptr);
    rival_->setVisible(rival != nullptr);
    if (rival == nullptr) return;
    rival_->setSource(rival->program);
    const bool bothParse = program_->program() && rival_->program();
    difference_->setText(bothParse
                             ? shortened(qt("The other program: " +
                                            describeProgramChange(row.program, rival->program)))
                             : "The other program");
}

}  // namespace tailscope::ui
