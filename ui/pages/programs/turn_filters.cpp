#include "ui/pages/programs/turn_filters.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <algorithm>

#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

template <typename Items, typename Title>
void refill(QComboBox* box, const QString& all, const Items& items, Title titleOfItem) {
    const QString chosen = box->currentText();
    QStringList titles{all};
    for (const auto& item : items) titles << titleOfItem(item);
    box->clear();
    box->addItems(titles);
    box->setCurrentIndex(std::max(0, box->findText(chosen)));
}

}  // namespace

TurnFilters::TurnFilters() {
    function_->setToolTip("Turns whose gold program calls this function.");
    for (QComboBox* box : {result_, function_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setFixedWidth(168);
        box->view()->setMinimumWidth(box == function_ ? 360 : 240);
    }
    for (QComboBox* box : {result_, function_, segment_, split_})
        connect(box, &QComboBox::activated, this, &TurnFilters::changed);
    setLayout(row({result_, function_, segment_, split_}, 8));
}

void TurnFilters::offer(const ProgramsReportPtr& report) {
    const bool isOtherData = !report_ || report_->dataset != report->dataset;
    report_ = report;
    opened_.reset();
    const auto capital = [](auto item) { return capitalised(qt(nameOf(item))); };
    refill(result_, "Right and wrong", report->results, [](const Result& it) { return it.title; });
    refill(function_, "Every function", report->functions,
           [](const std::string& name) { return qt(name); });
    refill(segment_, "Every segment", report->segments, capital);
    refill(split_, "Every split", report->splits, capital);
    if (report->evaluation) {
        split_->setCurrentText(capital(report->scored));
    } else if (isOtherData) {
        split_->setCurrentIndex(0);
    }
    showBoxes();
}

void TurnFilters::showAllOf(Split split) {
    for (QComboBox* box : {result_, function_, segment_}) box->setCurrentIndex(0);
    split_->setCurrentText(capitalised(qt(nameOf(split))));
    Q_EMIT changed();
}

void TurnFilters::choose(const std::optional<Result>& result) {
    if (opened_) result_->removeItem(result_->count() - 1);
    opened_.reset();
    if (result && result_->findText(result->title) < 0) {
        opened_ = result;
        result_->addItem(result->title);
    }
    result_->setCurrentIndex(result ? result_->findText(result->title) : 0);
    function_->setCurrentIndex(0);
    split_->setCurrentText(capitalised(qt(nameOf(report_->scored))));
    Q_EMIT changed();
}

void TurnFilters::setForFigures(bool forFigures) {
    forFigures_ = forFigures;
    showBoxes();
}

void TurnFilters::showBoxes() {
    result_->setVisible(!forFigures_ && result_->count() > 1);
    function_->setVisible(!forFigures_);
    segment_->setVisible(segment_->count() > 1);
    split_->setVisible(!forFigures_ && split_->count() > 2);
}

TurnQuery TurnFilters::query() const {
    TurnQuery query;
    if (const int at = function_->currentIndex(); at > 0)
        query.function = report_->functions[at - 1];
    if (const int at = segment_->currentIndex(); at > 0) query.segment = report_->segments[at - 1];
    if (const int at = split_->currentIndex(); at > 0) query.split = report_->splits[at - 1];
    if (const int at = result_->currentIndex(); at > 0)
        query.result = at > std::ssize(report_->results) ? opened_ : report_->results[at - 1];
    return query;
}

}  // namespace tailscope::ui
