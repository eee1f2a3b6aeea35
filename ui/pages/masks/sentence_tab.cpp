#include "ui/pages/masks/sentence_tab.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QTabBar>
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

HeatMap heatMapOf(const TokenMasks& masks, const std::string& text, std::size_t segment) {
    HeatMap map{.rowTitle = "Token", .columnTitle = "Unit"};
    for (int token = 0; token < std::ssize(masks.tokens); ++token) {
        const std::vector<float>& units = masks.on[segment][token];
        map.rows << qt(masks.tokens[token].of(text));
        map.columns.resize(std::ssize(units));
        for (int unit = 0; unit < std::ssize(units); ++unit) {
            map.cells.push_back({.row = token,
                                 .column = unit,
                                 .value = units[unit],
                                 .strength = units[unit],
                                 .colour = colourOf(masks.segments[segment], segment),
                                 .tooltip = QString("Unit %1, “%2”: on %3 of the time")
                                                .arg(QString::number(unit + 1), map.rows.last(),
                                                     qt(percent(units[unit])))});
        }
    }
    return map;
}

ViewTable tableOf(const TokenMasks& masks, const std::string& text) {
    ViewTable table{.columns = {{"Units on"}}};
    for (const Domain& domain : masks.segments) {
        table.columns.push_back({capitalised(qt(domain.name)),
                                 "The share of units that this segment's mask leaves on.", true});
    }
    for (std::size_t token = 0; token < masks.tokens.size(); ++token) {
        TableRow& line = table.rows.emplace_back();
        line.cells.push_back({qt(masks.tokens[token].of(text))});
        for (const auto& ofSegment : masks.on) {
            const std::vector<float>& units = ofSegment[token];
            const double share =
                std::reduce(units.begin(), units.end(), 0.0) / static_cast<double>(units.size());
            line.cells.push_back({.text = qt(percent(share)), .key = share});
        }
    }
    return table;
}

/// A tail utterance with slots, as the initial sentence.
QString exampleFrom(const Evaluation& evaluation) {
    const auto found = std::ranges::find_if(evaluation.outcomes, [&](const Outcome& outcome) {
        const Example& gold = evaluation.gold(outcome);
        return (gold.segment == Segment::Tail || gold.segment == Segment::None) &&
               !gold.slots.empty();
    });
    return found == evaluation.outcomes.end() ? QString() : qt(evaluation.gold(*found).text);
}

}  // namespace

SentenceTab::SentenceTab(Shell& shell) : shell_(shell) {
    sentence_->setMaxLength(300);
    setFocusProxy(sentence_);
    chart_->addControl(segment_);
    side_->setFixedWidth(350);
    setLayout(column({sentence_, {row({{chart_, 1}, side_}, 14), 1}}));
    connect(sentence_, &QLineEdit::textChanged, this, [this] { read(); });
    connect(segment_, &QTabBar::currentChanged, this, [this] { read(); });
    connect(loading_, &Requests::failed, this, &SentenceTab::showReason);
    connect(reading_, &Requests::failed, this, &SentenceTab::showReason);
}

void SentenceTab::present(const MaskReportPtr& report) {
    if (std::exchange(report_, report) == report && predictor_) return;
    predictor_.reset();
    reading_->cancel();
    showReason("Loading the model…");
    const int chosen = segment_->currentIndex();
    while (segment_->count() > 0) segment_->removeTab(0);
    for (const Domain& domain : report->analysis.masks->segments)
        segment_->addTab(withoutMnemonics(capitalised(qt(domain.name))));
    segment_->setCurrentIndex(chosen);
    if (!sentence_->isModified()) sentence_->setText(exampleFrom(*report->evaluation));
    loading_->ask(
        shell_.state().path(),
        [report](Workspace& workspace, const Task& /*task*/) {
            return std::make_shared<const Predictor>(loadPredictor(workspace, report->run));
        },
        [this](const std::shared_ptr<const Predictor>& predictor) {
            predictor_ = predictor;
            read();
        });
}

void SentenceTab::read() {
    if (!predictor_) return;
    const std::string text = sentence_->text().trimmed().toStdString();
    if (text.empty()) {
        reading_->cancel();
        showReason("Each token's mask will show here as you type.");
        return;
    }
    reading_->ask(
        [predictor = predictor_, text, segment = segment_->currentIndex()](const Task& /*task*/) {
            const TokenMasks masks = predictor->masksOf(text);
            return std::pair(heatMapOf(masks, text, segment), tableOf(masks, text));
        },
        [this](const std::pair<HeatMap, ViewTable>& figures) {
            side_->show();
            segment_->show();
            chart_->present(figures.first);
            table_->setTable(figures.second);
        });
}

void SentenceTab::showReason(const QString& reason) {
    side_->hide();
    segment_->hide();
    chart_->presentNothing(reason);
}

}  // namespace tailscope::ui
