#include "ui/pages/data/frequency_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <algorithm>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "ui/dialogs/datasets/enrich_dialog.h"
#include "ui/frame/shell.h"
#include "ui/models/profile_table.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

/// Adjacent ranks of one segment that would overlap on a log axis, drawn as one point.
struct RankBin {
    Segment segment = Segment::None;
    std::int64_t first = 0;  ///< Ranks count from 1.
    std::int64_t last = 0;
    std::int64_t traffic = 0;
    std::string firstText;
    Rows rows;
};

std::vector<RankBin> binRanks(const Dataset& dataset, Split split) {
    constexpr double widest = 1.04;  // The largest ratio of a bin's last rank to its first.
    std::vector<RankBin> bins;
    std::int64_t rank = 0;
    for (const Utterance& utterance : rankUtterances(dataset, split)) {
        const Segment segment = dataset.examples[utterance.rows.front()].segment;
        ++rank;
        if (bins.empty() || bins.back().segment != segment ||
            static_cast<double>(rank) > widest * static_cast<double>(bins.back().first)) {
            bins.push_back({.segment = segment, .first = rank, .firstText = utterance.text});
        }
        RankBin& bin = bins.back();
        bin.last = rank;
        bin.traffic += utterance.count;
        bin.rows.insert(bin.rows.end(), utterance.rows.begin(), utterance.rows.end());
    }
    return bins;
}

Chart rankChart(Shell& shell, const DatasetPtr& dataset, const std::vector<RankBin>& bins) {
    Chart chart{.x = {"Rank of the utterance (log scale)", Axis::Scale::Log, 1},
                .y = {"Times in traffic (log scale)", Axis::Scale::Log, 1}};
    for (const RankBin& bin : bins) {
        const QString segment = qt(scopeName(bin.segment));
        auto series = std::ranges::find(chart.series, segment, &Series::name);
        if (series == chart.series.end()) {
            if (!chart.series.empty()) {
                chart.cuts.push_back({static_cast<double>(bin.first) - 0.5,
                                      chart.series.back().name + " | " + segment});
            }
            series = chart.series.insert(series,
                                         {segment, Series::Shape::Points, colourOf(bin.segment)});
        }
        const std::int64_t utterances = bin.last - bin.first + 1;
        const QString title =
            qt(utterances == 1 ? "Rank " + withCommas(bin.first)
                               : "Ranks " + withCommas(bin.first) + " to " + withCommas(bin.last));
        const QString summary = qt(counted(utterances, "utterance") + ", " +
                                   counted(bin.traffic, "time") + " in traffic");
        series->marks.push_back(
            {.x = static_cast<double>(bin.first + bin.last) / 2,
             .y = static_cast<double>(bin.traffic) / static_cast<double>(utterances),
             .tooltip = title + ": " + summary + "\n“" + qt(bin.firstText).left(200) + "”",
             .open = shell.opener(title + ", in the " + segment, summary, dataset, bin.rows)});
    }
    return chart;
}

}  // namespace

FrequencyTab::FrequencyTab(Shell& shell) : shell_(shell) {
    plot_->addControl(split_);
    setLayout(row({{plotOrEmpty_, 3}, {card(column({{sizes_, 1}, source_}, 8)), 2}}, 14));
    connect(split_, &QComboBox::activated, this, [this] { showPlot(); });
}

void FrequencyTab::present(std::shared_ptr<const LoadedDataset> data) {
    data_ = std::move(data);
    split_->clear();
    for (const auto& [split, profile] : data_->profile.splits) {
        split_->addItem(qt(nameOf(split)), static_cast<int>(split));
    }
    setTextOrHide(source_, qt(data_->dataset->traits.frequencies));
    showSizes();
    showPlot();
}

void FrequencyTab::showSizes() {
    sizes_->setTable(profileTable(
        data_->profile, [this](TableRow& row, Split split, Segment segment, const Tally& tally) {
            row.open = shell_.opener(titleOf(segment, split), explain(segment), data_->dataset,
                                     tally.rows);
        }));
}

void FrequencyTab::showPlot() {
    if (!data_->hasSegments) {
        requests_->cancel();
        plotOrEmpty_->showEmpty(
            {"cut", "No head, body or tail yet",
             "This plot will rank the utterances by how often they occur, and show where the "
             "common ones end and the rare ones begin.",
             "Make head, body and tail…", [this] { openEnrichDialog(shell_, this); }});
        return;
    }
    plotOrEmpty_->showContent();
    plot_->presentNothing("Ranking…");
    const auto split = static_cast<Split>(split_->currentData().toInt());
    requests_->ask(
        [dataset = data_->dataset, split](const Task& /*task*/) {
            return binRanks(*dataset, split);
        },
        [this](const auto& bins) { plot_->present(rankChart(shell_, data_->dataset, bins)); });
}

}  // namespace tailscope::ui
