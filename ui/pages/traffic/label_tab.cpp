#include "ui/pages/traffic/label_tab.h"

#include <QKeyEvent>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTabBar>

#include "core/base/wording.h"
#include "ui/editing/decision_log.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/decisions/share_dialog.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

LabelTab::LabelTab(Shell& shell, DecisionLog& log)
    : shell_(shell),
      log_(log),
      gauge_(new QProgressBar),
      panel_(new ReviewPanel(log)),
      requests_(new Requests(this)) {
    gauge_->setTextVisible(false);
    gauge_->setFixedWidth(120);
    gauge_->setAccessibleName("Traffic with a clear answer");
    symbols_->setFixedWidth(200);
    QPushButton* share = button("Share as sheets…", [this] {
        if (panel_->queue()) openShareDialog(shell_, this, panel_->openRows());
    });
    setLayout(column({row({kinds_, symbols_, gauge_, {gaugeText_, 1}, share}), {panel_, 1}}, 8));
    connect(kinds_, &QTabBar::currentChanged, this, [this] { start(); });
    connect(symbols_, &QComboBox::activated, this, [this] { start(); });
    connect(panel_, &ReviewPanel::queueOutdated, this, [this] { start(); });
    connect(&log, &DecisionLog::changed, this, [this] {
        const std::size_t count = log_.pending()->all().size();
        if (std::exchange(decisionsKnown_, count) == count || !isVisible()) return;
        // A fast reviewer would otherwise cancel every refit before it ends.
        isOutdated_ = requests_->isPending();
        if (!isOutdated_) refit();
    });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        panel_->showEmpty({"warning", "There are no rows to offer", message});
    });
}

void LabelTab::present(TrafficPtr traffic) {
    traffic_ = std::move(traffic);
    requests_->cancel();
    panel_->setData(std::make_shared<const LoadedDataset>(traffic_->index->log()));
    if (isVisible()) start();
}

void LabelTab::showEvent(QShowEvent* event) {
    if (!event->spontaneous() && traffic_) start();
}

void LabelTab::keyPressEvent(QKeyEvent* event) {
    if (!panel_->press(*event)) event->ignore();
}

void LabelTab::start() {
    const Dataset& labelled = *traffic_->index->labelled();
    const std::optional<Symbol>& selected = shell_.state().symbol();
    const QString chosen =
        symbols_->count() == 0 && selected ? qt(selected->toString()) : symbols_->currentText();
    symbols_->clear();
    for (const std::string& intent : log_.pending()->intents(labelled.intents()))
        symbols_->addItem(qt(intent));
    for (const std::string& type : labelled.slotTypes())
        symbols_->addItem(qt(Symbol{LabelKind::Slot, type}.toString()));
    symbols_->setCurrentText(chosen);
    const bool isSimilar = kinds_->currentIndex() == 1;
    symbols_->setVisible(isSimilar);
    gauge_->hide();
    gaugeText_->clear();
    panel_->showProgress(*requests_,
                         {"traffic", "Choosing the rows", {}, "Choose them", [this] { start(); }});
    refit();
}

void LabelTab::refit() {
    const std::optional<std::string> symbol =
        kinds_->currentIndex() == 1 ? std::optional(symbols_->currentText().toStdString())
                                    : std::nullopt;
    log_.whenSaved([this, symbol] {
        requests_->ask(
            shell_.state().path(),
            [traffic = traffic_, symbol](Workspace& workspace, const Task& task) {
                return symbol ? NextRows{similarRows(workspace, *traffic, *symbol,
                                                     labellingQueueSize, task)}
                              : nextRows(workspace, *traffic, labellingQueueSize, task);
            },
            [this](const NextRows& rows) { take(rows); });
    });
}

void LabelTab::take(const NextRows& rows) {
    const bool isSimilar = !rows.queue.request.symbol.name.empty();
    gauge_->setHidden(isSimilar);
    if (!isSimilar) {
        const auto& [taught, before, now] = rows.gauge;
        gauge_->setValue(static_cast<int>(100 * now));
        gaugeText_->setText(qt(
            "Clear answers to " + percent(now) + " of the traffic" +
            (taught > 0 ? ", from " + percent(before) + " before your " + counted(taught, "label")
                        : "")));
    }
    if (panel_->queue()) {
        panel_->continueWith(rows.queue);
    } else {
        panel_->showQueue(std::make_shared<const Queue>(rows.queue),
                          isSimilar
                              ? "The likeliest rows come first. Near misses follow, which teach "
                                "the model where the intent ends."
                              : "The model is unsure of these rows, and each stands for others. "
                                "It learns as you label, and the rows further down change.");
        if (isVisible()) panel_->takeFocus();
    }
    if (std::exchange(isOutdated_, false)) refit();
}

void LabelTab::setNextStep(const EmptyState& step) {
    panel_->setNextStep(step);
}

}  // namespace tailscope::ui
