#include "ui/pages/masks/map_tab.h"

#include <QBoxLayout>
#include <QTabBar>
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/learn/spec/encoder_choice.h"
#include "core/workbench/runs/encoders.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

/// Maps label names to series. The last series collects the names that are not in `places`.
struct Legend {
    std::vector<Series> series;
    std::map<std::string, std::size_t> places;

    void add(const std::string& name, const QColor& colour) {
        places[name] = series.size();
        series.push_back({qt(name), Series::Shape::Points, colour});
    }
};

const Example& rowOf(const MaskReport& report, std::size_t point) {
    return report.evaluation->gold(report.evaluation->outcomes[report.mapped[point]]);
}

/// The head is drawn last, so that its few points are not covered.
Legend segmentLegend() {
    Legend legend;
    for (const Segment segment : {Segment::Body, Segment::Tail, Segment::Head})
        legend.add(std::string(nameOf(segment)), colourOf(segment));
    return legend;
}

/// The commonest intents take the palette's colours, in two shades, and the rest are grey.
Legend intentLegend(const MaskReport& report) {
    std::map<std::string, int> counts;
    for (std::size_t at = 0; at < report.mapped.size(); ++at) ++counts[rowOf(report, at).intent];
    std::vector<std::pair<std::string, int>> intents(counts.begin(), counts.end());
    std::ranges::stable_sort(intents, std::greater(), &std::pair<std::string, int>::second);
    Legend legend;
    for (const auto& [intent, count] : intents) {
        const QColor colour = colourOfRank(legend.series.size());
        if (!colour.isValid()) {
            legend.add("(other intents)", colourOf(Segment::None));
            break;
        }
        legend.add(intent, colour);
    }
    return legend;
}

/// Lists the point with its nearest neighbours, since overlapping points cannot be clicked apart.
Drill drillAt(const MaskReportPtr& report, std::size_t point) {
    return {qt(rowOf(*report, point).text),
            "This utterance, and then those nearest to it on the map.",
            [report, point](const Task& /*task*/) {
                constexpr std::size_t listed = 20;
                const std::vector<MapPoint>& map = report->analysis.map;
                std::vector<std::size_t> nearest(map.size());
                std::iota(nearest.begin(), nearest.end(), 0);
                std::ranges::sort(nearest, {}, [&](std::size_t at) {
                    return std::pair(std::hypot(map[at].x - map[point].x, map[at].y - map[point].y),
                                     at != point);
                });
                nearest.resize(std::min(nearest.size(), listed));
                Listing listing{report->evaluation->dataset, {}, report->evaluation};
                for (const std::size_t at : nearest)
                    listing.rows.push_back(report->evaluation->outcomes[report->mapped[at]].row);
                return listing;
            }};
}

}  // namespace

MapTab::MapTab(Shell& shell) : shell_(shell) {
    chart_->addControl(source_);
    connect(source_, &QTabBar::currentChanged, this, [this] { showMap(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        showMap();
        Q_EMIT shell_.problemFound(message + " The map is the model's own.");
    });
    chart_->addControl(colouring_);
    setLayout(column({chart_}));
    connect(colouring_, &QTabBar::currentChanged, this, [this] { showMap(); });
}

void MapTab::present(MaskReportPtr report) {
    if (report == report_) return;
    report_ = std::move(report);
    remapped_.reset();
    source_->hide();
    chart_->presentNothing("Laying out the map…");
    requests_->ask(
        shell_.state().path(),
        [own = report_](Workspace& workspace, const Task& task) {
            const std::string encoder = encoderForMap(workspace, own->run);
            if (!isPretrained(encoder)) return std::pair(MaskReportPtr(), encoder);
            MaskReport other = *own;
            other.analysis.map = remap(own->analysis.map, *own->evaluation->dataset, encoder, task);
            return std::pair(std::make_shared<const MaskReport>(std::move(other)), encoder);
        },
        [this](const std::pair<MaskReportPtr, std::string>& answer) {
            remapped_ = answer.first;
            source_->setTabText(0, withoutMnemonics(qt(shortNameOf(answer.second))));
            source_->setVisible(remapped_ != nullptr);
            showMap();
        });
}

void MapTab::showMap() {
    const MaskReportPtr& shown = remapped_ && source_->currentIndex() == 0 ? remapped_ : report_;
    const std::vector<MapPoint>& map = shown->analysis.map;
    if (map.empty()) {
        chart_->presentNothing("There are too few held-out utterances for a map.");
        return;
    }
    const bool bySegment = colouring_->currentIndex() == 0;
    Legend legend = bySegment ? segmentLegend() : intentLegend(*report_);
    for (std::size_t at = 0; at < map.size(); ++at) {
        const Example& gold = rowOf(*report_, at);
        const std::string segment(nameOf(gold.segment));
        const auto place = legend.places.find(bySegment ? segment : gold.intent);
        Series& series =
            place == legend.places.end() ? legend.series.back() : legend.series[place->second];
        series.marks.push_back({.x = map[at].x,
                                .y = map[at].y,
                                .tooltip = qt(gold.text + '\n' + gold.intent + ", " + segment),
                                .open = [shell = &shell_, report = shown, at] {
                                    Q_EMIT shell->drillWanted(drillAt(report, at));
                                }});
    }
    std::erase_if(legend.series, [](const Series& series) { return series.marks.empty(); });
    chart_->present(
        Chart{{"First principal component"}, {"Second component"}, std::move(legend.series)});
}

}  // namespace tailscope::ui
