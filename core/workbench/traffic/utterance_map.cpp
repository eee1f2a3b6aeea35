#include "core/workbench/traffic/utterance_map.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/ranges.h"
#include "core/text/unicode.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

/// The median, since a few points of a community may lie far off.
Position middleOf(const std::vector<Position>& positions, const Points& points) {
    const auto median = [&](float Position::* axis) {
        auto values = transformed(points, [&](std::size_t at) { return positions[at].*axis; });
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::ranges::nth_element(values, middle);
        return *middle;
    };
    return {median(&Position::x), median(&Position::y)};
}

/// Empty if none of the points has an intent.
std::string commonestIntent(const UtteranceIndex& index, const Points& points) {
    std::map<std::string, int> votes;
    for (const std::size_t point : points) {
        const std::string& intent = index.example(point).intent;
        votes[intent] += intent.empty() ? 0 : 1;
    }
    return std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; })->first;
}

}  // namespace

MapPtr drawMap(Workspace& workspace, TrafficPtr traffic, const Task& task) {
    const UtteranceIndex& index = *traffic->index;
    UtteranceMap map{.positions = index.layOut(task)};
    std::vector<Points> members(index.communities());
    for (std::size_t at = 0; at < index.points().size(); ++at)
        members[index.points()[at].community].push_back(at);
    for (const Points& points : members)
        map.regions.push_back(
            {commonestIntent(index, points), middleOf(map.positions, points), points.size()});
    for (const Topic& topic : traffic->topics) {
        std::string& name = map.regions[topic.community].name;
        if (!topic.isCovered) name = topic.name;
        if (name.empty()) name = topic.nearestIntent;
    }

    std::vector<std::optional<bool>> byRow(index.labelled()->examples.size());
    if (const std::optional<Run>& run = traffic->run;
        run && run->dataset == index.labelled()->ref) {
        for (const auto& [split, scores] : run->scores) {
            map.evaluation = loadEvaluation(workspace, *run, split, index.labelled());
            for (const Outcome& outcome : map.evaluation->outcomes)
                byRow[outcome.row] = outcome.right;
        }
    }
    map.isRight = transformed(index.points(), [&byRow](const UtteranceIndex::Point& point) {
        return point.inLog ? std::nullopt : byRow[point.row];
    });
    map.traffic = std::move(traffic);
    return std::make_shared<const UtteranceMap>(std::move(map));
}

Points UtteranceMap::withText(const std::string& words) const {
    const std::string wanted = normalise(words);
    Points found;
    for (std::size_t point = 0; point < positions.size(); ++point) {
        if (normalise(traffic->index->example(point).text).find(wanted) != std::string::npos)
            found.push_back(point);
    }
    return found;
}

std::vector<std::size_t> UtteranceMap::regionsByWeight() const {
    constexpr std::size_t firstTopics = 8;
    std::vector<std::size_t> weights = transformed(regions, &Region::size);
    for (std::size_t rank = 0; rank < std::min(firstTopics, traffic->topics.size()); ++rank) {
        const Topic& topic = traffic->topics[rank];
        if (!topic.isCovered) weights[topic.community] = SIZE_MAX - rank;
    }
    std::vector<std::size_t> order(regions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&weights](std::size_t at) { return weights[at]; });
    return order;
}

}  // namespace tailscope
