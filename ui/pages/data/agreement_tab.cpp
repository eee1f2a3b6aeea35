#include "ui/pages/data/agreement_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <numeric>
#include <utility>

#include "core/base/random.h"
#include "core/base/wording.h"
#include "core/workbench/datasets/frequencies.h"
#include "ui/dialogs/datasets/source_picker.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

constexpr std::size_t mostPoints = 1500;

Chart scatterOf(Shell& shell, const DatasetPtr& dataset, const Agreement& agreement) {
    std::vector<std::size_t> shown(agreement.utterances.size());
    std::iota(shown.begin(), shown.end(), 0);
    Random(1).shuffle(shown);
    shown.resize(std::min(shown.size(), mostPoints));
    Chart chart;
    for (const Segment segment : rankedSegments) {
        Series series{qt(nameOf(segment)) + " under A", Series::Shape::Points, colourOf(segment)};
        for (const std::size_t at : shown) {
            const RankedUtterance& each = agreement.utterances[at];
            if (each.segment[0] != segment) continue;
            const QString text = qt(dataset->examples[each.rows.front()].text).left(200);
            const QString summary =
                QString("A: %1, %2. B: %3, %4.")
                    .arg(QString::number(each.frequency[0], 'g', 3), qt(nameOf(each.segment[0])),
                         QString::number(each.frequency[1], 'g', 3), qt(nameOf(each.segment[1])));
            series.marks.push_back({.x = each.frequency[0],
                                    .y = each.frequency[1],
                                    .tooltip = text + '\n' + summary,
                                    .open = shell.opener(text, summary, dataset, each.rows)});
        }
        if (!series.marks.empty()) chart.series.push_back(std::move(series));
    }
    return chart;
}

ViewTable agreementTable(Shell& shell, const DatasetPtr& dataset, const Agreement& agreement) {
    ViewTable table{
        .columns = {{"Under A",
                     "Head is the commonest tenth of these utterances, and tail the rarest. "
                     "Equally common ones stay together."}}};
    for (const Segment segment : rankedSegments) {
        table.columns.push_back({"B's " + qt(nameOf(segment)), "Distinct utterances.", true});
    }
    for (const Segment first : rankedSegments) {
        TableRow line{{segmentCell(first)}};
        for (const Segment second : rankedSegments) {
            const std::int64_t count = agreement.countIn(first, second);
            line.cells.push_back(countCell(count));
            line.cells.back().open = shell.opener(
                capitalised(qt(nameOf(first))) + " under A, " + qt(nameOf(second)) + " under B",
                qt(counted(count, "distinct utterance")), dataset, agreement.rowsIn(first, second));
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

}  // namespace

struct AgreementTab::Answer {
    DatasetPtr dataset;
    EnrichRequest first;
    EnrichRequest second;
    Agreement agreement;
};

AgreementTab::AgreementTab(Shell& shell)
    : shell_(shell),
      first_(new SourcePicker("A", FrequencySource::Counts)),
      second_(new SourcePicker("B", FrequencySource::Words)),
      compare_(button("Compare the sources", [this] { compare(); })),
      result_(new ContentOrEmpty(
          panel(row({{plot_, 3}, {card(column({finding_, {table_, 1}}, 10)), 2}}, 14)))) {
    setLayout(column({row({first_, second_, compare_, spring}, 16), {result_, 1}}, 10));
}

void AgreementTab::present(DatasetPtr dataset) {
    dataset_ = std::move(dataset);
    result_->showEmpty(
        {"cut", "Do two sources of frequency agree?",
         "Choose two above, to see whether they find the same utterances common. The word list "
         "and a language model are downloaded the first time."});
}

void AgreementTab::compare() {
    for (SourcePicker* picker : {first_, second_}) {
        if (!picker->lacksFile()) continue;
        picker->chooseFile([this] { compare(); });
        return;
    }
    compare_->setEnabled(false);
    shell_.start({.title = "Compare two sources of frequency",
                  .work =
                      [this, asked = Answer{dataset_, first_->request(), second_->request()}](
                          Workspace& /*workspace*/, const Task& task) {
                          auto answer = std::make_shared<Answer>(asked);
                          answer->agreement =
                              compareSources(*asked.dataset, asked.first, asked.second, task);
                          return [this, answer] { showAnswer(*answer); };
                      },
                  .onEnd =
                      [this](const JobEnd& /*end*/) {
                          compare_->setEnabled(true);
                          return false;
                      }});
}

void AgreementTab::showAnswer(const Answer& answer) {
    if (answer.dataset != dataset_) return;
    const Agreement& agreement = answer.agreement;
    QString finding =
        qt(describe(agreement)).replace(". ", ".\n\n").replace("n = ", "n\u00a0=\u00a0");
    if (agreement.utterances.size() > mostPoints) {
        finding +=
            qt("\n\nThe plot has a random " + withCommas(mostPoints) + " of the utterances.");
    }
    finding_->setText(finding);
    table_->setTable(agreementTable(shell_, dataset_, agreement));
    Chart chart = scatterOf(shell_, dataset_, agreement);
    chart.x = {"A: " + qt(unitOfSource(answer.first)), Axis::Scale::Log};
    chart.y = {"B: " + qt(unitOfSource(answer.second)), Axis::Scale::Log};
    if (chart.series.empty()) {
        plot_->presentNothing("There is nothing to plot.");
    } else {
        plot_->present(std::move(chart));
    }
    result_->showContent();
}

}  // namespace tailscope::ui
