// A missing intent shows as a community with many rows of the log and no training row. The model's
// confidence alone would miss it where a known intent is much like it. So topics are ranked by
//
//     (training rows in it + 0.3) / (those expected from its size + 0.3) * sqrt(mean score)
//
// and a topic that is closely linked to a better one drops back, as it is probably the same intent.

#include "core/learn/traffic/topics.h"

#include <cmath>
#include <fmt/format.h>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include <boost/math/distributions/binomial.hpp>

#include "core/analysis/findings/keywords.h"
#include "core/analysis/frequency/traffic_sample.h"
#include "core/analysis/metrics/paired_tests.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

Rows logRowsAt(const UtteranceIndex& index, const Points& points) {
    return transformed(points, [&index](std::size_t point) { return index.points()[point].row; });
}

void nameTopics(const UtteranceIndex& index, std::vector<Topic>& topics, const Task& task) {
    const WordIndex words(index.log(), task);
    const Keywords keywords(words, logRowsAt(index, index.logPoints()));
    std::set<std::string> taken;
    for (Topic& topic : topics) {
        const std::string stem = joined(keywords.of(logRowsAt(index, topic.points)), "_");
        topic.name = stem.empty() ? "no_words" : stem;
        for (int number = 2; !taken.insert(topic.name).second; ++number)
            topic.name = fmt::format("{}_{}", stem.empty() ? "no_words" : stem, number);
    }
}

/// By community, the training rows that it has for each one that its size would lead to expect.
/// Half of the count is of links to training rows, since one just outside also shows the intent.
std::vector<double> trainingRatios(const UtteranceIndex& index, const LinkGraph& links) {
    constexpr double prior = 0.3;
    const auto& points = index.points();
    const auto ofLog = static_cast<double>(index.logPoints(true).size());
    std::vector<double> found(index.communities(), prior);
    std::vector<double> expected = found;
    for (std::size_t node = 0; node < links.size(); ++node) {
        const std::uint32_t community = points[node].community;
        if (!points[node].inLog) {
            found[community] += 0.5;
            continue;
        }
        expected[community] += (static_cast<double>(links.size()) - ofLog) / ofLog;
        const double all = totalWeight(links[node]);
        for (const auto [to, weight] : links[node])
            found[community] += points[to].inLog ? 0 : 0.5 * weight / all;
    }
    for (std::size_t at = 0; at < found.size(); ++at) found[at] /= expected[at];
    return found;
}

/// Fills in what the model makes of the topic, and returns its cost, which is low for a good one.
double judge(Topic& topic, const std::vector<Guess>& guesses, double trainingRatio,
             const std::string& outOfScope) {
    const auto size = static_cast<double>(topic.points.size());
    std::map<std::string, double> votes;
    double score = 0;
    double sure = 0;
    for (const std::size_t point : topic.points) {
        const Guess& guess = guesses[point];
        votes[guess.intent == outOfScope ? guess.runnerUp : guess.intent] += guess.confidence;
        score += guess.score / size;
        sure += guess.isSure ? 1 / size : 0;
        topic.confidence += guess.confidence / size;
    }
    topic.nearestIntent =
        std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; })->first;
    topic.isCovered = topic.confidence >= (trainingRatio >= 0.25 ? 0.9 : 0.98) ||
                      (trainingRatio >= 0.5 && sure >= 0.5);
    return std::log(trainingRatio) + std::log(std::max(score, 0.05)) / 2;
}

std::vector<Topic> rankByNovelty(const UtteranceIndex& index, std::vector<Topic> topics,
                                 const std::vector<Guess>& guesses) {
    constexpr double costOfLink = 8;
    const LinkGraph links = linksOf(index.graph());
    const std::vector<double> ratios = trainingRatios(index, links);
    const LinkGraph between =
        contracted(links, transformed(index.points(), &UtteranceIndex::Point::community));
    const std::vector<double> volumes = transformed(between, totalWeight);
    std::vector<double> costs(index.communities());
    for (Topic& topic : topics) {
        costs[topic.community] =
            judge(topic, guesses, ratios[topic.community], index.labelled()->traits.outOfScope);
    }
    for (auto next = topics.begin(); next != topics.end(); ++next) {
        std::iter_swap(next,
                       std::ranges::min_element(next, topics.end(), {}, [&](const Topic& each) {
                           return std::pair(each.isCovered, costs[each.community]);
                       }));
        for (const auto [to, weight] : between[next->community])
            costs[to] += costOfLink * weight / volumes[to];
    }
    return topics;
}

/// If `later` was made by appending to `earlier`, the counts that it took over; else nothing.
std::unordered_map<std::string_view, std::int64_t> countsTakenOver(const Dataset& earlier,
                                                                   const Dataset& later) {
    std::unordered_map<std::string_view, std::int64_t> counts;
    if (earlier.ref.name != later.ref.name) return counts;
    for (const Example& row : earlier.examples) counts[row.id] = row.count;
    const auto kept = std::ranges::count_if(later.examples, [&counts](const Example& row) {
        return counts.contains(row.id) && counts.at(row.id) <= row.count;
    });
    // A review may have removed a few rows.
    if (10 * kept < 9 * std::ssize(counts)) counts.clear();
    return counts;
}

}  // namespace

std::vector<Topic> findTopics(const UtteranceIndex& index, const std::vector<Guess>& guesses,
                              const Task& task) {
    std::vector<Topic> topics(index.communities());
    Points points = index.logPoints();
    std::ranges::stable_sort(points, std::greater(), [&index](std::size_t point) {
        return index.points()[point].typicality;
    });
    for (const std::size_t point : points) {
        Topic& topic = topics[index.points()[point].community];
        topic.community = index.points()[point].community;
        topic.points.push_back(point);
        topic.traffic += index.example(point).count;
    }
    std::erase_if(topics, [](const Topic& topic) { return topic.points.empty(); });
    std::ranges::stable_sort(topics, std::greater(), &Topic::traffic);
    nameTopics(index, topics, task);
    const bool hasModel = !points.empty() && !guesses[points.front()].intent.empty();
    return hasModel ? rankByNovelty(index, std::move(topics), guesses) : topics;
}

// Both logs are divided by the nearest centre, so that equal logs have equal shares. A topic's
// traffic is then tested as a binomial draw between the two, with Bonferroni's correction.
std::vector<Topic> growingTopics(const UtteranceIndex& index, std::vector<Topic> topics,
                                 const Dataset& earlier, const Task& task) {
    std::vector<double> before(index.communities());
    std::vector<double> now(index.communities());
    const Rows rows = sampleByTraffic(earlier, UtteranceIndex::mostRows);
    const std::vector<std::uint32_t> centres = index.nearestCentres(
        transformed(rows, [&earlier](std::size_t row) { return earlier.examples[row].text; }),
        task);
    for (std::size_t at = 0; at < centres.size(); ++at)
        before[centres[at]] += static_cast<double>(earlier.examples[rows[at]].count);
    auto takenOver = countsTakenOver(earlier, *index.log());
    for (const std::size_t point : index.logPoints()) {
        const Example& row = index.example(point);
        now[index.points()[point].nearestCentre] +=
            static_cast<double>(std::max<std::int64_t>(0, row.count - takenOver[row.id]));
    }
    const double allBefore = std::reduce(before.begin(), before.end());
    const double allNow = std::reduce(now.begin(), now.end());
    const double level =
        significance / static_cast<double>(std::max<std::size_t>(1, topics.size()));
    for (Topic& topic : topics) {
        const double said = now[topic.community];
        const Topic::Growth growth{before[topic.community] / allBefore, said / allNow};
        if (said == 0 || growth.now < 1.5 * growth.before) continue;
        const boost::math::binomial draws(said + before[topic.community],
                                          allNow / (allNow + allBefore));
        if (cdf(complement(draws, said - 1)) < level) topic.growth = growth;
    }
    std::erase_if(topics, [](const Topic& topic) { return !topic.growth; });
    std::ranges::stable_sort(topics, std::greater(), [](const Topic& topic) {
        return topic.growth ? topic.growth->now - topic.growth->before : 0;
    });
    return topics;
}

}  // namespace tailscope
