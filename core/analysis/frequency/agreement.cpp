#include "core/analysis/frequency/agreement.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "core/analysis/metrics/intervals.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

/// Assigns each utterance its segment under one source, and returns their ranks centred on the mean
/// rank. Tied utterances get their average rank.
std::vector<double> rank(std::vector<RankedUtterance>& utterances, std::size_t side) {
    auto sorted = transformed(
        utterances, [side](const RankedUtterance& each) { return each.frequency.at(side); });
    std::ranges::sort(sorted);
    const std::size_t tenth = (sorted.size() + 9) / 10;

    std::vector<double> ranks;
    ranks.reserve(utterances.size());
    for (RankedUtterance& each : utterances) {
        const double frequency = each.frequency.at(side);
        const auto ties = std::ranges::equal_range(sorted, frequency);
        const auto below = ties.begin() - sorted.begin();
        const auto above = sorted.end() - ties.end();
        ranks.push_back(static_cast<double>(below - above) / 2);
        Segment& segment = each.segment.at(side);
        segment = frequency >= sorted[sorted.size() - tenth] ? Segment::Head : Segment::Body;
        if (frequency <= sorted[tenth - 1]) segment = Segment::Tail;
    }
    return ranks;
}

std::optional<Estimate> correlate(const std::vector<double>& a, const std::vector<double>& b) {
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        ab += a[at] * b[at];
        aa += a[at] * a[at];
        bb += b[at] * b[at];
    }
    if (a.size() < 4 || aa == 0 || bb == 0) return std::nullopt;
    const double rho = std::clamp(ab / std::sqrt(aa * bb), -1.0, 1.0);
    // Fisher's transformation, with the variance that Bonett and Wright give for ranks.
    const double margin = 1.96 * std::sqrt((1 + rho * rho / 2) / static_cast<double>(a.size() - 3));
    return Estimate{rho, std::tanh(std::atanh(rho) - margin), std::tanh(std::atanh(rho) + margin)};
}

std::string_view verdictOn(const Estimate& rho, std::int64_t utterances) {
    constexpr std::int64_t minToRank = 20;
    if (utterances < minToRank) return "There are too few utterances to judge";
    if (rho.low <= 0 && rho.high >= 0) return "They agree no more than by chance";
    if (rho.value < 0) return "They disagree";
    if (rho.value < 0.4) return "They agree weakly";
    return rho.value < 0.7 ? "They agree in part" : "They agree well";
}

}  // namespace

std::vector<Utterance> utterancesOf(const Dataset& dataset) {
    Rows rows;
    for (const Split split : allSplits) {
        std::ranges::copy(dataset.rowsOf(split), std::back_inserter(rows));
    }
    return groupByUtterance(dataset, rows);
}

std::int64_t Agreement::countIn(Segment first, Segment second) const {
    return std::ranges::count(utterances, std::array{first, second}, &RankedUtterance::segment);
}

Rows Agreement::rowsIn(Segment first, Segment second) const {
    Rows rows;
    for (const RankedUtterance& each : utterances) {
        if (each.segment != std::array{first, second}) continue;
        rows.insert(rows.end(), each.rows.begin(), each.rows.end());
    }
    return rows;
}

Agreement agreementOf(const Dataset& dataset, const RowFrequencies& first,
                      const RowFrequencies& second) {
    Agreement result;
    for (Utterance& utterance : utterancesOf(dataset)) {
        const std::optional<double> a = first[utterance.rows.front()];
        const std::optional<double> b = second[utterance.rows.front()];
        result.unknown[0] += a ? 0 : 1;
        result.unknown[1] += b ? 0 : 1;
        result.leftOut += a && b ? 0 : 1;
        if (a && b) result.utterances.push_back({std::move(utterance.rows), {*a, *b}});
    }
    if (result.utterances.empty()) return result;
    result.correlation = correlate(rank(result.utterances, 0), rank(result.utterances, 1));

    const auto all = static_cast<double>(result.utterances.size());
    double same = 0;
    for (const Segment segment : rankedSegments) {
        double underFirst = 0;
        double underSecond = 0;
        for (const Segment other : rankedSegments) {
            underFirst += static_cast<double>(result.countIn(segment, other));
            underSecond += static_cast<double>(result.countIn(other, segment));
        }
        same += static_cast<double>(result.countIn(segment, segment));
        result.byChance += underFirst * underSecond / (all * all);
    }
    result.sameSegment = wilson(same / all, all);
    return result;
}

std::string describe(const Agreement& agreement) {
    const auto compared = std::ssize(agreement.utterances);
    if (compared == 0) return "No utterance is known to both sources.";
    std::string text = "There is no rank correlation: ";
    if (const auto& rho = agreement.correlation) {
        text = fmt::format(
            "{}: rank correlation {:.2f} ({:.2f} to {:.2f}), n = {}. {} are in the same segment, "
            "against {} by chance.",
            verdictOn(*rho, compared), rho->value, rho->low, rho->high, withCommas(compared),
            describe(agreement.sameSegment), percent(agreement.byChance));
    } else {
        text += compared < 4 ? "too few utterances are known to both sources."
                             : "one source finds every utterance equally common.";
    }
    if (agreement.leftOut == 0) return text;
    return fmt::format("{} {} left out, as unknown to a source.", text,
                       counted(agreement.leftOut, "utterance is", "utterances are"));
}

}  // namespace tailscope
