#include "ui/pages/signal/growth_figures.h"

#include <array>
#include <fmt/format.h>
#include <utility>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/pages/signal/strength.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

struct Term {
    const char* title;
    const char* meaning;
};

/// In the order of `GrowthScore`.
constexpr std::array terms{
    Term{"Recall", "The share of the label's test examples that the model found."},
    Term{"Precision", "The share of the model's uses of the label that were right."},
    Term{"F1", "The harmonic mean of the label's recall and precision."},
    Term{"Competing", "Accuracy on the test rows that have a trigger and not the label."},
    Term{"Overall", "Accuracy on all the test rows."},
};

/// One point of a chart, and one cell of the table.
struct Figure {
    std::optional<Estimate> estimate;
    QString title;
    QString summary;
    std::function<void()> open;
};

std::optional<Estimate> estimateOf(const SymbolScores& scores, GrowthScore score) {
    switch (score) {
        case GrowthScore::Recall: return scores.symbol.recall;
        case GrowthScore::Precision: return scores.symbol.precision;
        case GrowthScore::F1: return scores.symbol.f1;
        case GrowthScore::Competing: return scores.competing;
        case GrowthScore::Overall: break;
    }
    return scores.overall;
}

QString describeSample(const GrowthPoint& point, GrowthScore score) {
    const SymbolScores& scores = point.scores;
    if (score == GrowthScore::Overall) return "n = " + qt(withCommas(scores.overallN));
    const bool competing = score == GrowthScore::Competing;
    const std::int64_t distinct =
        competing ? std::ssize(scores.competingOutcomes) : scores.symbol.distinct;
    return describeSize(competing ? scores.competingN : scores.symbol.n, distinct);
}

Listing listingOf(const Growth& growth, const GrowthPoint& point, GrowthScore score) {
    const Symbol& symbol = growth.symbol;
    Evaluation judged = *point.evaluations.front();
    // An intent's scores ignore slots, so a row with only a wrong slot is listed as right.
    if (symbol.kind == LabelKind::Intent) {
        for (Outcome& outcome : judged.outcomes) outcome.right = outcome.intentRight;
    }
    const auto evaluation = std::make_shared<const Evaluation>(std::move(judged));
    std::vector<std::size_t> outcomes = score == GrowthScore::Competing
                                            ? point.scores.competingOutcomes
                                            : point.scores.symbol.outcomes;
    std::erase_if(outcomes, [&](std::size_t at) {
        const Outcome& outcome = evaluation->outcomes[at];
        if (score == GrowthScore::Recall) return !symbol.isIn(evaluation->gold(outcome));
        return score == GrowthScore::Precision &&
               !symbol.isIn(outcome.prediction.intent, outcome.prediction.slots,
                            outcome.prediction.program);
    });
    Listing listing = score == GrowthScore::Overall
                          ? listOutcomes(evaluation, inSegment(Segment::None))
                          : listOutcomes(evaluation, outcomes);
    listing.triggers = growth.like.triggers;
    return listing;
}

Figure figureOf(Shell& shell, const GrowthPtr& growth, const GrowthPoint& point,
                GrowthScore score) {
    Figure figure{estimateOf(point.scores, score)};
    figure.title = titleOfRemedy(point.remedy) +
                   qt(fmt::format(": {} {} in {}", *growth->like.keep, growth->symbol.name,
                                  counted(point.size, "row")));
    figure.summary = titleOf(score) + ' ' + qt(describe(figure.estimate)) + "; " +
                     describeSample(point, score) + '.';
    QString whose;
    if (point.runs.size() > 1) {
        figure.summary += QString(" The mean of %1 seeds.").arg(point.runs.size());
        whose = " The answers below are from " + qt(point.runs.front().title) + '.';
    }
    if (point.runs.front().crossValidated)
        figure.summary += " Cross-validated: on training phrases, not traffic.";
    // Capturing `growth` keeps `point` alive.
    figure.open = shell.opener({figure.title, figure.summary + ' ' + explain(score) + whose,
                                [growth, &point, score](const Task& /*task*/) {
                                    return listingOf(*growth, point, score);
                                }});
    return figure;
}

}  // namespace

QString titleOf(GrowthScore score) {
    return terms[static_cast<std::size_t>(score)].title;
}

QString explain(GrowthScore score) {
    return terms[static_cast<std::size_t>(score)].meaning;
}

Chart growthChart(Shell& shell, const GrowthPtr& growth, GrowthScore score) {
    const bool isAccuracy = score == GrowthScore::Competing || score == GrowthScore::Overall;
    Chart chart{sizeAxis(growth->sizes, *growth->like.keep),
                {isAccuracy ? "Accuracy" : titleOf(score), Axis::Scale::Percent, 0, 1}};
    if (growth->symbol.kind == LabelKind::Function && (isAccuracy || score == GrowthScore::Recall))
        chart.y.title = "Exact match";
    // Remedies differ by a point or so overall, which a scale from 0 would hide.
    if (score == GrowthScore::Overall) chart.y.from = chart.y.to = std::nullopt;
    for (const GrowthPoint& point : growth->points) {
        const Figure figure = figureOf(shell, growth, point, score);
        if (!figure.estimate) continue;
        const QString name = titleOfRemedy(point.remedy);
        if (chart.series.empty() || chart.series.back().name != name) {
            chart.series.push_back(
                {name, Series::Shape::LineWithPoints, colourOfRemedy(point.remedy)});
        }
        chart.series.back().marks.push_back(
            {.x = static_cast<double>(point.size),
             .y = figure.estimate->value,
             .interval = Interval{figure.estimate->low, figure.estimate->high},
             .tooltip = figure.title + '\n' + figure.summary,
             .open = figure.open});
    }
    return chart;
}

QString describeSamples(const Growth& growth) {
    if (growth.points.empty()) return {};
    const GrowthPoint& point = growth.points.front();
    return (point.runs.front().crossValidated ? "Cross-validated, on training phrases. " : "") +
           qt(growth.symbol.name) + ": " + describeSample(point, GrowthScore::Recall) +
           ". Competing: " + describeSample(point, GrowthScore::Competing) +
           ". Overall: " + describeSample(point, GrowthScore::Overall) + '.';
}

ViewTable growthTable(Shell& shell, const GrowthPtr& growth) {
    ViewTable table{.columns = {{"Remedy"}, {"Rows", "The size of the training set.", true}}};
    for (const Term& term : terms) table.columns.push_back({term.title, term.meaning});
    for (const GrowthPoint& point : growth->points) {
        const QString remedy = titleOfRemedy(point.remedy);
        TableRow line{{{.text = remedy, .swatch = colourOfRemedy(point.remedy), .tooltip = remedy},
                       countCell(point.size)}};
        for (std::size_t at = 0; at < terms.size(); ++at) {
            const Figure figure = figureOf(shell, growth, point, static_cast<GrowthScore>(at));
            Cell& cell = line.cells.emplace_back(estimateCell(figure.estimate));
            cell.tooltip = figure.summary;
            cell.open = figure.open;
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

}  // namespace tailscope::ui
