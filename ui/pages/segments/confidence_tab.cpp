#include "ui/pages/segments/confidence_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTabBar>
#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "core/workbench/runs/predictions.h"
#include "ui/dialogs/runs/predictions_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/fields.h"

namespace tailscope::ui {
namespace {

constexpr int steps = 100;
constexpr int scopeView = 2;

}  // namespace

ConfidenceTab::ConfidenceTab(Shell& shell)
    : ContentOrEmpty(new QWidget),
      shell_(shell),
      slider_(new QSlider(Qt::Horizontal)),
      threshold_(numberBox<QDoubleSpinBox>("Threshold", "A less sure answer is declined.", 0, 1)),
      useSuggested_(button({}, [this] { useSuggested(); })),
      addDev_(button("Add dev predictions…",
                     [this] {
                         expectsDevRun_ = true;
                         openPredictionsDialog(shell_, this, {}, Split::Dev);
                     })),
      store_(button("Keep as a run", [this] { store(); })) {
    slider_->setAccessibleName("Threshold slider");
    slider_->setRange(0, steps);
    threshold_->setSingleStep(1.0 / steps);
    table_->stackDetails();
    useSuggested_->setAccessibleName("Use the suggested threshold");
    devRun_->setToolTip("This model's predictions on the dev split.");
    devRun_->setMinimumWidth(170);
    store_->setToolTip("Stores the same model under this threshold, as a new run.");
    view_->setTabToolTip(0, "The share answered against its accuracy, over all thresholds.");
    view_->setTabToolTip(1, "Whether answers given with 80% confidence are right 80% of the time.");
    view_->setTabToolTip(scopeView,
                         "In-scope accuracy against out-of-scope recall, for each model.");
    calibration_->setToolTip(asRichText(
        "Calibration error is the mean gap between confidence and accuracy, over ten bins."));
    chart_->addControl(view_);
    chart_->setFooter(calibration_);
    QWidget* controls =
        card(column({row({label("Threshold", "heading"), {slider_, 1}, threshold_}, 14),
                     {table_, 1},
                     advice_,
                     row({useSuggested_, addDev_, devRun_, spring, store_}, 8)},
                    6),
             16, 10);
    widget(0)->setLayout(row({{controls, 4}, {chart_, 3}}, 12));

    connect(slider_, &QSlider::valueChanged, this,
            [this](int step) { threshold_->setValue(1.0 * step / steps); });
    connect(threshold_, &QDoubleSpinBox::valueChanged, this, [this] { showThreshold(); });
    connect(view_, &QTabBar::currentChanged, this, [this] { showChart(); });
    connect(devRun_, &QComboBox::activated, this, [this] { sweep(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        showEmpty({"warning", "These confidences cannot be read", message});
    });
}

void ConfidenceTab::present(const SegmentsReportPtr& report) {
    if (std::exchange(report_, report) == report) return;
    requests_->cancel();
    if (!hasConfidences(*report->group().evaluations.front())) {
        confidences_.reset();
        showEmpty({"segments", "This run has no confidences",
                   "With predictions that have a confidence column, this tab will show what a "
                   "threshold gains and costs, and whether its confidence is calibrated.",
                   "Add predictions…", [this] { openPredictionsDialog(shell_, this); }});
        return;
    }
    if (!confidences_ || confidences_->report->run().id != report->run().id) {
        showEmpty({.icon = "segments", .title = "Scoring…"});
    }
    offerDevRuns();
    sweep();
}

void ConfidenceTab::offerDevRuns() {
    const Run& run = report_->run();
    const QVariant chosen = devRun_->currentData();
    const std::size_t offered = devRuns_.size();
    devRuns_.clear();
    devRun_->clear();
    devRun_->addItem("Dev run of the same title");
    if (run.isImported() && !run.scores.contains(Split::Dev)) {
        for (const Run& other : shell_.state().runs() | std::views::reverse) {
            if (!other.isImported() || other.dataset != run.dataset ||
                other.mainSplit() != Split::Dev) {
                continue;
            }
            devRuns_.push_back(other);
            devRun_->addItem(qt(other.title), qt(other.id));
        }
    }
    // Keep the chosen dev run only while the same run is selected.
    const bool isSameRun = std::exchange(offeredFor_, run.id) == run.id;
    const bool wasAdded = std::exchange(expectsDevRun_, false) && devRuns_.size() > offered;
    if (isSameRun) devRun_->setCurrentIndex(wasAdded ? 1 : std::max(0, devRun_->findData(chosen)));
    devRun_->setVisible(!devRuns_.empty());
}

void ConfidenceTab::sweep() {
    std::optional<Run> dev;
    if (devRun_->currentIndex() > 0) dev = devRuns_[devRun_->currentIndex() - 1];
    requests_->ask([path = shell_.state().path(), report = report_,
                    dev](const Task& task) { return sweepConfidences(path, report, dev, task); },
                   [this](const ConfidencesPtr& confidences) { showConfidences(confidences); });
}

void ConfidenceTab::showConfidences(const ConfidencesPtr& confidences) {
    const auto hasCurve = [](const ConfidencesPtr& each) {
        return each && !each->scopeCurves[each->report->selected].empty();
    };
    const bool hadCurve = hasCurve(std::exchange(confidences_, confidences));
    if (const QSignalBlocker quiet(view_); !hadCurve || !hasCurve(confidences)) {
        view_->setTabVisible(scopeView, hasCurve(confidences));
        if (hadCurve || hasCurve(confidences)) view_->setCurrentIndex(hadCurve ? 0 : scopeView);
    }
    lines_ = coverageChart(shell_, *confidences);
    const Run& run = report_->run();
    const auto& [suggested, reason] = confidences->suggested;
    const std::optional<Run>& dev = confidences->dev;
    const bool hasDevRows =
        shell_.state().data() && shell_.state().data()->profile.splits.contains(Split::Dev);
    std::string advice = reason;
    if (suggested) {
        advice = fmt::format("Suggested{}: {}{}. {}",
                             !dev || dev->id == run.id ? "" : " by " + dev->title, *suggested,
                             *suggested == 0 ? ", which is no threshold" : "", reason);
        useSuggested_->setText(qt(fmt::format("Use {}", *suggested)));
    } else if (!dev && !hasDevRows) {
        advice =
            "A threshold is suggested from dev rows, and this data has none. One chosen on "
            "the rows above would flatter them.";
    }
    advice_->setText(qt(advice));
    useSuggested_->setVisible(suggested.has_value());
    addDev_->setVisible(run.isImported() && !run.scores.contains(Split::Dev) && hasDevRows && !dev);
    store_->setVisible(!confidences->evaluation->dataset->traits.outOfScope.empty());
    calibration_->setText(qt(describe(confidences->reliability)) +
                          (report_->group().runs.size() > 1 ? " This is one seed's run." : ""));
    showContent();
    const std::string key = run.id + (dev ? dev->id : "");
    if (std::exchange(startedFor_, key) != key) useSuggested();
    showThreshold();
}

void ConfidenceTab::useSuggested() {
    const double suggested = confidences_->suggested.threshold.value_or(
        confidences_->report->run().threshold.value_or(0));
    // Confidences can crowd so close to 1 that a threshold needs many decimals.
    const auto decimals =
        QString::number(suggested, 'f', QLocale::FloatingPointShortest).size() - 2;
    threshold_->setDecimals(std::max(3, static_cast<int>(decimals)));
    threshold_->setValue(suggested);
}

void ConfidenceTab::showThreshold() {
    if (!confidences_) return;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(threshold_->value() * steps));
    store_->setEnabled(threshold_->value() != confidences_->report->run().threshold.value_or(0));
    table_->setTable(tableAt(shell_, *confidences_, threshold_->value()));
    showChart();
}

void ConfidenceTab::showChart() {
    if (!confidences_) return;
    const double threshold = threshold_->value();
    if (view_->currentIndex() == 0) {
        Chart chart = lines_;
        chart.series.push_back(placesAt(shell_, *confidences_, threshold));
        chart_->present(std::move(chart));
    } else if (view_->currentIndex() == scopeView) {
        chart_->present(scopeChart(shell_, *confidences_, threshold));
    } else {
        Chart chart = reliabilityChart(shell_, *confidences_);
        if (threshold > 0) chart.cuts.push_back({threshold, "threshold"});
        chart_->present(std::move(chart));
    }
}

void ConfidenceTab::store() {
    shell_.start(
        {.title = "Keep the threshold as a run",
         .isShort = true,
         .work = [&state = shell_.state(), run = confidences_->report->run(),
                  threshold = threshold_->value()](Workspace& workspace, const Task& /*task*/) {
             return [&state, kept = storeWithThreshold(workspace, run, threshold)] {
                 state.select(kept.dataset, kept.id);
             };
         }});
}

}  // namespace tailscope::ui
