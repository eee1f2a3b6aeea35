#include "ui/pages/traffic/map_colours.h"

#include <map>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

using Groups = std::vector<PointMap::Group>;

/// Gives colours to the first names, and returns their groups. The others go in one more, last.
std::map<std::string, std::uint32_t> colourFirst(const std::vector<std::string>& names,
                                                 Groups& groups) {
    std::map<std::string, std::uint32_t> places;
    for (const std::string& name : names) {
        const QColor colour = colourOfRank(places.size());
        if (!colour.isValid()) break;
        places[name] = groups.size();
        groups.push_back({qt(name), colour});
    }
    return places;
}

/// The commonest first.
std::vector<std::string> intentsOn(const UtteranceIndex& index) {
    std::map<std::string, int> counts;
    for (std::size_t at = 0; at < index.points().size(); ++at) ++counts[index.example(at).intent];
    counts.erase("");
    std::vector<std::string> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts) names.push_back(name);
    std::ranges::stable_sort(names, std::greater(),
                             [&counts](const auto& name) { return counts.at(name); });
    return names;
}

/// Fills in the groups, and returns each point's. One past the end stands for the grey rest.
std::function<std::size_t(std::size_t)> grouping(const UtteranceMap& map, MapColours colouring,
                                                 Groups& groups) {
    const UtteranceIndex& index = *map.traffic->index;
    constexpr std::size_t rest = 1000;
    switch (colouring) {
        case MapColours::Intent: {
            const auto places = colourFirst(intentsOn(index), groups);
            groups.push_back({"other intents", colourOf(Segment::None)});
            return [&index, places](std::size_t at) {
                const std::string& intent = index.example(at).intent;
                return intent.empty()            ? rest
                       : places.contains(intent) ? places.at(intent)
                                                 : places.size();
            };
        }
        case MapColours::Topic: {
            std::vector<std::string> names;
            for (const Topic& topic : map.traffic->topics) {
                if (!topic.isCovered) names.push_back(topic.name);
            }
            return
                [&index, &map, places = colourFirst(names, groups)](std::size_t at) -> std::size_t {
                    const auto found = places.find(map.regions[index.points()[at].community].name);
                    return index.points()[at].inLog && found != places.end() ? found->second : rest;
                };
        }
        case MapColours::Source:
            colourFirst({"train", "dev", "test", "log"}, groups);
            return [&index](std::size_t at) {
                return index.points()[at].inLog ? 3
                                                : static_cast<std::size_t>(index.example(at).split);
            };
        case MapColours::Segment:
            for (const Segment each : allSegments)
                groups.push_back({qt(nameOf(each)), colourOf(each)});
            return [&index](std::size_t at) {
                return static_cast<std::size_t>(index.example(at).segment) - 1;
            };
        case MapColours::Result: break;
    }
    groups = {{"right", colourOfRight()}, {"wrong", colourOfWrong()}};
    return [&map](std::size_t at) {
        return map.isRight[at] == true ? 0 : map.isRight[at] == false ? 1 : rest;
    };
}

/// Leaves the groups without a point out of the legend.
void dropEmptyGroups(PointMap& chart) {
    std::vector<std::uint32_t> places(chart.groups.size());
    for (const PointMap::Point& point : chart.points) places[point.group] = 1;
    Groups kept;
    for (std::size_t group = 0; group < places.size(); ++group) {
        if (std::exchange(places[group], kept.size()) != 0) kept.push_back(chart.groups[group]);
    }
    for (PointMap::Point& point : chart.points) point.group = places[point.group];
    chart.groups = std::move(kept);
}

}  // namespace

PointMap pointMapOf(const MapPtr& map, MapColours colouring) {
    constexpr std::array restNames{"no label", "other rows", "", "no segment", "not scored"};
    PointMap chart;
    const auto groupOf = grouping(*map, colouring, chart.groups);
    QColor faint = colourOf(Segment::None);
    faint.setAlphaF(0.4F);  // It follows the surface when the theme changes.
    chart.groups.push_back({restNames.at(static_cast<std::size_t>(colouring)), faint});
    for (std::size_t at = 0; const auto [x, y] : map->positions) {
        chart.points.push_back(
            {x, y, static_cast<std::uint32_t>(std::min(groupOf(at++), chart.groups.size() - 1))});
    }
    dropEmptyGroups(chart);
    for (const std::size_t region : map->regionsByWeight()) {
        const auto& [name, centre, size] = map->regions[region];
        if (!name.empty()) chart.labels.push_back({qt(name), {centre.x, centre.y}});
    }
    chart.describe = [map](std::size_t at) {
        const UtteranceIndex& index = *map->traffic->index;
        const Example& row = index.example(at);
        return qt(row.text + '\n' + (row.intent.empty() ? "" : row.intent + ", ") +
                  (index.points()[at].inLog ? "said " + counted(row.count, "time")
                                            : std::string(nameOf(row.split))));
    };
    return chart;
}

}  // namespace tailscope::ui
