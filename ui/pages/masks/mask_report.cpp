#include "ui/pages/masks/mask_report.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

std::int64_t fewestHeldOut(const Dataset& dataset) {
    std::map<Segment, std::int64_t> distinct;
    Rows rows = dataset.rowsOf(Split::Dev);
    std::ranges::copy(dataset.rowsOf(Split::Test), std::back_inserter(rows));
    for (const Utterance& utterance : groupByUtterance(dataset, rows))
        ++distinct[dataset.examples[utterance.rows[0]].segment];
    distinct.erase(Segment::None);
    std::int64_t fewest = 0;
    for (const auto& [segment, count] : distinct)
        fewest = fewest == 0 ? count : std::min(fewest, count);
    return fewest;
}

}  // namespace

std::function<void()> MaskReport::opener(Shell& shell, Segment segment,
                                         const QString& summary) const {
    return shell.opener({titleOf(segment, run.mainSplit()), summary,
                         [answers = evaluation, segment](const Task& /*task*/) {
                             return listOutcomes(answers, inSegment(segment));
                         }});
}

MaskReportPtr readMaskReport(const std::filesystem::path& workspace, const DatasetPtr& dataset,
                             const Run& run) {
    Workspace opened(workspace);
    MaskReport report{.run = run,
                      .analysis = opened.analysis(run.id),
                      .evaluation = loadEvaluation(opened, run, run.mainSplit(), dataset),
                      .fewestProbed = fewestHeldOut(*dataset)};
    std::unordered_map<std::string_view, std::size_t> places;
    const std::vector<Outcome>& outcomes = report.evaluation->outcomes;
    for (std::size_t at = 0; at < outcomes.size(); ++at) places[outcomes[at].prediction.id] = at;
    std::erase_if(report.analysis.map,
                  [&places](const MapPoint& point) { return !places.contains(point.id); });
    for (const MapPoint& point : report.analysis.map) report.mapped.push_back(places.at(point.id));
    return std::make_shared<const MaskReport>(std::move(report));
}

}  // namespace tailscope::ui
