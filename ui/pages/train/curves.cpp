#include "ui/pages/train/curves.h"

#include <QBoxLayout>
#include <algorithm>
#include <utility>

#include "core/analysis/metrics/bootstrap.h"
#include "core/analysis/metrics/scores.h"
#include "core/base/wording.h"
#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// Null if the data set has no dev split.
const Tally* devTally(const Profile& profile, Segment segment) {
    const auto dev = profile.splits.find(Split::Dev);
    if (dev == profile.splits.end()) return nullptr;
    if (segment == Segment::None) return &dev->second.total;
    const auto found = dev->second.segments.find(segment);
    return found == dev->second.segments.end() ? nullptr : &found->second;
}

}  // namespace

Curves::Curves(Shell& shell) : shell_(shell) {
    setLayout(row({{loss_, 2}, {accuracy_, 3}, {learning_, 3}}, 14));
    showCards(true, false);
    redraw_.setSingleShot(true);
    redraw_.setInterval(150);
    connect(&redraw_, &QTimer::timeout, this, [this] { present(waiting_, nullptr); });
}

void Curves::showCards(bool hasLoss, bool isFewShot) {
    loss_->setVisible(hasLoss);
    accuracy_->setVisible(!isFewShot);
    learning_->setVisible(isFewShot);
}

void Curves::presentSoon(const Curve& curve) {
    waiting_ = curve;
    if (!redraw_.isActive()) redraw_.start();
}

void Curves::presentNothing(const QString& aboutLoss, const QString& aboutAccuracy) {
    redraw_.stop();
    showCards(true, false);
    loss_->presentNothing(aboutLoss);
    accuracy_->presentNothing(aboutAccuracy);
}

void Curves::present(const Curve& curve, const Run* run) {
    const QString noAccuracy =
        run != nullptr ? "This run had no dev set." : "This appears after the first check on dev.";
    if (curve.empty() || !shell_.state().data()) {
        presentNothing(run != nullptr ? "This run kept no curve." : "Getting ready…", noAccuracy);
        return;
    }
    redraw_.stop();
    const bool isFewShot = curve.front().examples > 0;
    const bool hasLoss = curve.back().examples == 0;
    showCards(hasLoss, isFewShot);
    if (hasLoss) loss_->present(lossChart(curve));
    if (isFewShot) {
        learning_->present(learningChart(curve, run));
        return;
    }
    Chart accuracy = accuracyChart(curve, run);
    if (accuracy.series.empty()) {
        accuracy_->presentNothing(noAccuracy);
    } else {
        accuracy_->present(std::move(accuracy));
    }
}

Chart Curves::lossChart(const Curve& curve) const {
    const auto open = shell_.opener(
        {titleOf(Segment::None, Split::Train), "The rows that the loss is taken over.",
         [dataset = shell_.state().data()->dataset](const Task& /*task*/) {
             return Listing{dataset, dataset->rowsOf(Split::Train)};
         }});
    Series loss{"loss", Series::Shape::Line, colourOfMethod("aggregate")};
    for (const CurvePoint& point : curve) {
        if (point.examples > 0) continue;
        loss.marks.push_back(
            {.x = point.epoch,
             .y = point.loss,
             .tooltip = QString::asprintf("Epoch %.2f: loss %.3g", point.epoch, point.loss),
             .open = open});
    }
    return {.x = {.title = "Epoch", .from = 0},
            .y = {"Training loss (log scale)", Axis::Scale::Log},
            .series = {std::move(loss)}};
}

Chart Curves::accuracyChart(const Curve& curve, const Run* run) const {
    const LoadedDataset& data = *shell_.state().data();
    const char* accuracy = data.hasSlots ? "Semantic accuracy" : "Intent accuracy";
    Chart chart{.x = {.title = "Epoch", .from = 0, .to = curve.back().epoch},
                .y = {.title = data.isForParsers() ? "Exact match" : accuracy,
                      .scale = Axis::Scale::Percent,
                      .to = 1}};
    for (const Segment segment : {Segment::None, Segment::Head, Segment::Body, Segment::Tail}) {
        Series line = accuracyLine(curve, segment, run);
        if (!line.marks.empty()) chart.series.push_back(std::move(line));
    }
    return chart;
}

Chart Curves::learningChart(const Curve& curve, const Run* run) const {
    const LoadedDataset& data = *shell_.state().data();
    // Without a dev split, the run's dev rows are the held-out training rows.
    auto open =
        devTally(data.profile, Segment::None) == nullptr ? devOpener(Segment::None, run) : nullptr;
    if (!open) {
        open = shell_.opener(titleOf(Segment::None, Split::Train),
                             "Each is predicted by a model that lacks it.", data.dataset,
                             data.dataset->rowsOf(Split::Train));
    }
    Series line{"held out", Series::Shape::LineWithPoints, colourOfMethod("aggregate")};
    for (const CurvePoint& point : curve) {
        if (point.examples == 0) continue;
        const Estimate accuracy =
            wilson(point.devAccuracy.at(Segment::None), static_cast<double>(point.heldOut));
        line.marks.push_back(
            {.x = static_cast<double>(point.examples),
             .y = accuracy.value,
             .interval = Interval{accuracy.low, accuracy.high},
             .tooltip =
                 qt("With " + counted(point.examples, "example") + ": " + describe(accuracy) +
                    "\nn = " + withCommas(point.heldOut) + " training phrases, each held out"),
             .open = open});
    }
    return {.x = {.title = "Training examples", .from = 0},
            .y = {.title = "Held-out accuracy", .scale = Axis::Scale::Percent, .to = 1},
            .series = {std::move(line)}};
}

Series Curves::accuracyLine(const Curve& curve, Segment segment, const Run* run) const {
    const LoadedDataset& data = *shell_.state().data();
    const Tally* tally = devTally(data.profile, segment);
    // A parser's curve is measured on an even sample of a large dev split.
    const Tally* whole = devTally(data.profile, Segment::None);
    const double share =
        data.isForParsers() && whole != nullptr
            ? std::min(1.0, parserCurveRows / static_cast<double>(whole->rows.size()))
            : 1;
    const double size =
        tally != nullptr ? share * sampleSizeOf(*data.dataset, tally->rows).effective() : 0;
    const auto open = devOpener(segment, run);
    Series line{qt(scopeName(segment)), Series::Shape::LineWithPoints, colourOf(segment)};
    for (const CurvePoint& point : curve) {
        if (!point.devAccuracy.contains(segment)) continue;
        Mark mark{.x = point.epoch, .y = point.devAccuracy.at(segment), .open = open};
        QString score = qt(percent(mark.y));
        if (tally != nullptr) {
            const Estimate estimate = wilson(mark.y, size);
            mark.interval = {estimate.low, estimate.high};
            score = qt(describe(estimate)) + '\n' + describeSize(tally->examples, tally->distinct);
            if (share < 1) score += ", of which it parses " + qt(percent(share));
        }
        mark.tooltip = QString::asprintf("Epoch %.3g, ", point.epoch) + line.name + ": " + score;
        line.marks.push_back(std::move(mark));
    }
    return line;
}

std::function<void()> Curves::devOpener(Segment segment, const Run* run) const {
    const auto& data = shell_.state().data();
    const QString title = titleOf(segment, Split::Dev);
    if (run != nullptr && run->scores.contains(Split::Dev)) {
        return shell_.opener(
            {title, "With the answers of the model that was kept.",
             [path = shell_.state().path(), run = *run, data, segment](const Task& /*task*/) {
                 Workspace workspace(path);
                 return listOutcomes(loadEvaluation(workspace, run, Split::Dev, data->dataset),
                                     inSegment(segment));
             }});
    }
    if (const Tally* tally = devTally(data->profile, segment)) {
        return shell_.opener(title, "The model's answers appear here once it has finished.",
                             data->dataset, tally->rows);
    }
    return {};
}

}  // namespace tailscope::ui
