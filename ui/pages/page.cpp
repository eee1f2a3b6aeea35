#include "ui/pages/page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <utility>

#include "ui/charts/chart_card.h"
#include "ui/dialogs/datasets/enrich_dialog.h"
#include "ui/dialogs/runs/model_dialog.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

Page::Page(Shell& shell) : shell_(shell) {
    nameChartSource();
    connect(&shell.state(), &WorkspaceState::changed, this, [this] {
        nameChartSource();
        stale_ = !isVisible();
        if (!stale_) refresh();
    });
}

void Page::nameChartSource() {
    const WorkspaceState& state = shell_.state();
    if (!state.data()) return;
    const Run* run = state.run();
    setChartSource(this,
                   qt("Data: " + state.data()->dataset->ref.toString() +
                      (run != nullptr ? ". Run: " + run->title + " (" + run->id + ")." : ".")));
}

void Page::showTab(const QString& title) {
    for (QTabBar* tabs : findChildren<QTabBar*>()) {
        for (int at = 0; at < tabs->count(); ++at) {
            if (tabs->tabText(at) == title) tabs->setCurrentIndex(at);
        }
    }
}

void Page::showEvent(QShowEvent* /*event*/) {
    if (std::exchange(stale_, false)) refresh();
}

void Page::setContent(const QString& title, QLayout* controls, QLayout* body) {
    setAccessibleName(title + " content");
    subtitle_ = shortLabel({}, "muted");
    subtitle_->setContentsMargins(0, 6, 0, 0);  // Aligns it with the title's baseline.
    subtitle_->setFixedHeight(34);
    QLayout* heading = row({label(title, "title"), {subtitle_, 1}, controls}, 14);
    // Built from the outside in, since reparenting a widget restyles all of its descendants.
    auto* inside = new QWidget;
    content_ = new ContentOrEmpty(inside);
    setLayout(column({content_}));
    inside->setLayout(padded(column({heading, {body, 1}}, 6), 20, 8));
}

void Page::setSubtitle(const QString& text) {
    subtitle_->setText(text);
}

void Page::showContent() {
    content_->showContent();
}

void Page::showEmpty(const EmptyState& state) {
    content_->showEmpty(state);
}

void Page::showNoData(const QString& icon, const QString& promise) {
    if (shell_.state().isLoading()) {
        showEmpty({.icon = icon, .title = "Loading…"});
        return;
    }
    showEmpty({icon, "This workspace has no data yet", promise, "Open the sample",
               [this] { shell_.fetch("sample", "Open the sample"); }});
}

void Page::showNoRun(const QString& icon, const QString& title, const QString& promise) {
    const auto add = [this] { openPredictionsDialog(shell_, this); };
    if (!shell_.state().data()->profile.splits.contains(Split::Train)) {
        showEmpty({icon, title,
                   promise + " This data has no training rows, so bring a model of your own.",
                   "Add predictions…", add, "Add a model…",
                   [this] { openModelDialog(shell_, this); }});
        return;
    }
    showEmpty({icon, title, promise,
               shell_.state().data()->isForParsers() ? "Train a parser" : "Train a model",
               shell_.pageOpener("Train"), "Add predictions…", add});
}

void Page::rememberTab(QTabWidget* tabs, const QString& key) {
    tabs->setAccessibleName(key + " views");
    tabs->setCurrentIndex(QSettings().value("tabs/" + key).toInt());
    connect(tabs, &QTabWidget::currentChanged, this,
            [key](int at) { QSettings().setValue("tabs/" + key, at); });
}

QPushButton* Page::predictionsButton(const char* role) {
    return button("Add predictions…", [this] { openPredictionsDialog(shell_, this); }, role);
}

QPushButton* Page::enrichButton() {
    return button("Make head, body and tail…", [this] { openEnrichDialog(shell_, this); });
}

Requests* reportedRequests(Shell& shell, QObject* parent) {
    auto* requests = new Requests(parent);
    QObject::connect(requests, &Requests::failed, &shell, &Shell::problemFound);
    return requests;
}

}  // namespace tailscope::ui
