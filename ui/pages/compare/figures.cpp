#include "ui/pages/compare/figures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/findings/tails.h"
#include "core/base/wording.h"
#include "ui/dialogs/datasets/slice_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

struct SideOf {
    const char* letter;
    Evaluations Comparison::* runs;
    std::optional<Estimate> Difference::* score;
};

constexpr SideOf sideA{"A", &Comparison::a, &Difference::a};
constexpr SideOf sideB{"B", &Comparison::b, &Difference::b};

QString titleOf(const Figures& figures, const Scope& scope, const SideOf& side) {
    const QString set = "the " + qt(nameOf(figures.result->split)) + " set";
    const bool isAll = &scope == figures.scopes.data();
    return QString("%1 on %2")
        .arg(side.letter, isAll                                ? set
                          : scope.kind == Scope::Kind::Segment ? set + "'s " + scope.name.text
                                                               : scope.name.text);
}

QString summaryOf(const Figures& figures, const Scope& scope, const SideOf& side) {
    const Difference& difference = *scope.difference;
    return metricOf(figures.result->comparison) + ' ' + qt(describe(difference.*side.score)) +
           "; " + describeSize(difference.n, difference.distinct) + '.';
}

std::function<void()> openerOf(const Figures& figures, const Scope& scope, const SideOf& side) {
    const Evaluations& runs = figures.result->comparison.*side.runs;
    return figures.shell.opener(
        titleOf(figures, scope, side),
        summaryOf(figures, scope, side) +
            (runs.size() > 1 ? " That is over all seeds; the answers below are from one." : ""),
        runs.front(), scope.filter);
}

Cell verdictCell(const Difference& difference) {
    Cell cell{.text = qt(describe(difference.verdict)), .tooltip = qt(describe(difference))};
    if (difference.isReal())
        cell.swatch = difference.verdict == Verdict::Better ? colourOfRight() : colourOfWrong();
    return cell;
}

}  // namespace

Cell deltaCell(const Difference& difference) {
    if (!difference.delta) return {.text = "n/a"};
    const Estimate& delta = *difference.delta;
    return {.text = points(delta.value),
            .detail = points(delta.low) + " to " + points(delta.high),
            .key = delta.value};
}

QString metricOf(const Comparison& comparison) {
    if (comparison.a.front()->ofPrograms) return "Exact match";
    return comparison.a.front()->hasSlots ? "Semantic accuracy" : "Intent accuracy";
}

std::vector<Scope> scopesOf(const RunComparison& result) {
    const Comparison& comparison = result.comparison;
    std::vector<Scope> scopes;
    scopes.reserve(comparison.segments.size() + comparison.slices.size() + 1 +
                   comparison.labels.size());
    for (const auto& [segment, difference] : comparison.segments)
        scopes.push_back(
            {segmentCell(segment), inSegment(segment), &difference, Scope::Kind::Segment});
    if (comparison.inScope) {
        scopes.push_back({{.text = "in-scope rows"},
                          inScopeOf(*comparison.a.front()->dataset),
                          &*comparison.inScope,
                          Scope::Kind::Segment});
    }
    for (const auto& [slice, difference] : comparison.slices) {
        Scope& scope =
            scopes.emplace_back(sliceCell(slice), inSlice(slice), &difference, Scope::Kind::Slice);
        if (slice.tail.empty() || slice.tail.starts_with(domainTails)) continue;
        scope.kind = Scope::Kind::Segment;
        scope.isCharted =
            comparison.segments.size() == 1 &&
            (slice.tail == unfamiliarTail || (slice.tail == familiarTail && !comparison.inScope));
        scope.name.text = slice.tail.starts_with("familiarity") ? scope.name.text + " rows"
                                                                : "rows with " + scope.name.text;
    }
    const LabelKind kind =
        comparison.a.front()->ofPrograms ? LabelKind::Function : LabelKind::Intent;
    for (const auto& [name, difference] : comparison.labels) {
        scopes.push_back({{qt(name)},
                          [symbol = Symbol{kind, name}, inAll = inSegment(Segment::None)](
                              const Example& row) { return symbol.isIn(row) && inAll(row); },
                          &difference});
    }
    std::ranges::stable_sort(scopes.end() - std::ssize(comparison.labels), scopes.end(),
                             std::greater(), [](const Scope& scope) {
                                 return std::pair(
                                     scope.difference->isReal(),
                                     std::abs(scope.difference->delta.value_or(Estimate()).value));
                             });
    return scopes;
}

Chart Figures::segmentChart() const {
    Chart chart{.x = {"Segment"}, .y = {metricOf(result->comparison), Axis::Scale::Percent, 0, 1}};
    chart.series = {{sideA.letter, Series::Shape::Bars, colourOf(Segment::None)},
                    {sideB.letter, Series::Shape::Bars, colours().button}};
    for (const Scope& scope : scopes) {
        if (scope.kind != Scope::Kind::Segment || !scope.isCharted) continue;
        for (const auto& [side, series] : {std::pair(sideA, 0), std::pair(sideB, 1)}) {
            const std::optional<Estimate>& score = scope.difference->*side.score;
            if (!score) continue;
            chart.series[series].marks.push_back(
                {.x = static_cast<double>(chart.x.categories.size()),
                 .y = score->value,
                 .interval = Interval{score->low, score->high},
                 .tooltip = titleOf(*this, scope, side) + '\n' + summaryOf(*this, scope, side),
                 .open = openerOf(*this, scope, side)});
        }
        chart.x.categories << QString(scope.name.text).remove(" rows");
    }
    return chart;
}

ViewTable Figures::table(Scope::Kind kind) const {
    const bool ofSegments = kind == Scope::Kind::Segment;
    const QString label = result->comparison.a.front()->ofPrograms ? "Function" : "Intent";
    ViewTable table{
        .columns = {
            {ofSegments ? "Segment" : (kind == Scope::Kind::Slice ? "Slice" : label)},
            {"B less A", "In points, with its 95% interval."},
            {"Verdict",
             "From an exact test on the same utterances. For a part of them, it allows for the "
             "number of parts."},
            {"Fixed", "Rows that most of A's runs get wrong, and most of B's right.", true},
            {"Broken", "Rows that most of A's runs get right, and most of B's wrong.", true},
            {"n", "The sum of the counts.", true},
            {"Distinct", "Different texts; the intervals rest on these.", true}}};
    if (!ofSegments) {
        const QString metric = metricOf(result->comparison) + ", with its 95% interval.";
        table.columns.insert(table.columns.begin() + 1,
                             {{sideA.letter, metric}, {sideB.letter, metric}});
    }
    for (int at = 0; std::cmp_less(at, scopes.size()); ++at) {
        const Scope& scope = scopes[at];
        if (scope.kind != kind) continue;
        const Difference& difference = *scope.difference;
        const auto listing = [show = showChanged, at](Changed which) {
            return [show, at, which] { show(at, which); };
        };
        TableRow line{
            {scope.name, deltaCell(difference), verdictCell(difference),
             clickable(countCell(std::ssize(difference.fixed)), listing(Changed::Fixed)),
             clickable(countCell(std::ssize(difference.broken)), listing(Changed::Broken)),
             clickable(countCell(difference.n), openerOf(*this, scope, sideB)),
             clickable(countCell(difference.distinct), openerOf(*this, scope, sideB))},
            listing(Changed::Both)};
        if (!ofSegments) {
            line.cells.insert(
                line.cells.begin() + 1,
                {clickable(estimateCell(difference.a), openerOf(*this, scope, sideA)),
                 clickable(estimateCell(difference.b), openerOf(*this, scope, sideB))});
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

QString Figures::finding() const {
    constexpr std::size_t mostNamed = 3;
    QStringList clauses;
    for (const Verdict verdict : {Verdict::Better, Verdict::Worse}) {
        std::vector<std::string> names;
        for (const Scope& scope : scopes) {
            if (&scope == scopes.data() || scope.difference->verdict != verdict) continue;
            constexpr std::array prefixes{"the ", "the slice ", ""};
            names.push_back(prefixes.at(static_cast<int>(scope.kind)) +
                            scope.name.text.toStdString() + " (" +
                            deltaCell(*scope.difference).text.toStdString() + ')');
        }
        if (!names.empty())
            clauses << qt(describe(verdict)) + " on " + qt(listed(names, "and", mostNamed));
    }
    return qt(describe(*scopes.front().difference)) + '\n' +
           (clauses.isEmpty() ? "No single segment or label shows a difference beyond noise."
                              : "Beyond noise, it is " + clauses.join("; ") + '.');
}

}  // namespace tailscope::ui
