#include "ui/frame/drill_down.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QTabBar>
#include <algorithm>
#include <memory>

#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {

namespace {

QString describeCauses(const Listing& listing) {
    if (!listing.evaluation || listing.evaluation->ofPrograms) return {};
    std::vector<std::size_t> outcomes;
    for (const std::size_t row : listing.rows) {
        if (const Outcome* outcome = listing.outcomeOf(row))
            outcomes.push_back(outcome - listing.evaluation->outcomes.data());
    }
    const std::vector<CauseShare> causes = causesAmong(*listing.evaluation, outcomes);
    return causes.empty() ? QString() : qt("Causes of the errors: " + describe(causes) + '.');
}

}  // namespace

DrillDown::DrillDown(QWidget* parent, std::function<void(const Example&)> openProgram,
                     std::function<void()> onClose)
    : QWidget(parent), onClose_(std::move(onClose)) {
    setRole(drawer_, "drawer");
    setAccessibleName("Drill-down");
    QPushButton* close = iconButton("close", "Close (Esc)", onClose_);
    table_->addFilterControl(results_);
    table_->whenProgramOpened(std::move(openProgram));
    drawer_->setLayout(
        padded(column({column({row({{title_, 1}, close}), summary_, causes_}, 4), {table_, 1}}, 12),
               20, 14));
    hide();
    parent->installEventFilter(this);

    connect(results_, &QTabBar::currentChanged, this, [this](int at) {
        table_->setFilter({.right = at == 0 ? std::nullopt : std::optional(at == 2)});
    });
    connect(requests_, &Requests::failed, summary_, &QLabel::setText);
}

DrillDown::State DrillDown::state() const {
    return isHidden() ? State() : State{drill_, results_->currentIndex(), table_->bookmark()};
}

void DrillDown::open(const State& state) {
    drill_ = state.drill;
    const Drill& drill = *drill_;
    title_->setText(drill.title);
    summary_->setText(drill.summary);
    table_->setListing(std::make_shared<const Listing>());
    table_->returnTo(state.bookmark);
    causes_->hide();
    results_->setCurrentIndex(state.results);
    requests_->ask(
        [list = drill.list](const Task& task) {
            auto listing = std::make_shared<const Listing>(list(task));
            return std::pair(listing, describeCauses(*listing));
        },
        [this](const auto& answer) {
            const auto& [listing, causes] = answer;
            results_->setVisible(listing->evaluation != nullptr);
            table_->setListing(listing);
            setTextOrHide(causes_, causes);
        });
    if (!isAncestorOf(QApplication::focusWidget())) opener_ = QApplication::focusWidget();
    place();
    show();
    raise();
    table_->setFocus();
}

void DrillDown::dismiss() {
    if (isHidden()) return;
    requests_->cancel();
    if (opener_) opener_->setFocus();
    hide();
}

void DrillDown::focusSearch() {
    table_->focusSearch();
}

bool DrillDown::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

void DrillDown::place() {
    setGeometry(parentWidget()->rect());
    const int wide = std::min(width(), std::max(990, width() * 2 / 3));
    drawer_->setGeometry(width() - wide, 0, wide, height());
}

void DrillDown::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), QColor(10, 14, 28, 96));
}

void DrillDown::mousePressEvent(QMouseEvent* event) {
    if (!drawer_->geometry().contains(event->pos())) onClose_();
}

}  // namespace tailscope::ui
