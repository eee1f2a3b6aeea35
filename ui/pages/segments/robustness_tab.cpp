#include "ui/pages/segments/robustness_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <cmath>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/row_actions.h"

namespace tailscope::ui {
namespace {

constexpr const char* promise =
    "This tab will show the share of the model's answers that flip under a typo, a change of case "
    "or of punctuation, or a polite filler, by segment and by intent.";

}  // namespace

/// The flipped rows behind one cell of the table.
struct RobustnessTab::Flips {
    std::shared_ptr<const Robustness> source;
    Perturbation kind = Perturbation::Typo;
    FlipRate rate;
    QString scope;
};

struct RobustnessTab::Rates {
    std::shared_ptr<const Robustness> source;
    QString grouping;
    std::vector<std::pair<Cell, FlipRates>> rows;
};

RobustnessTab::RobustnessTab(Shell& shell) : ContentOrEmpty(new QWidget), shell_(shell) {
    rates_->stackDetails();
    flips_->stackDetails();
    QBoxLayout* figures = column(
        {row({{shortLabel("Answers that flip", "heading"), 1}, grouping_}), {rates_, 1}, note_}, 4);
    QBoxLayout* utterances = column({heading_, summary_, {flips_, 1}}, 4);
    showContent();
    currentWidget()->setLayout(
        row({{card(figures, 14, 10), 6}, {card(utterances, 14, 12), 5}}, 12));
    connect(grouping_, &QTabBar::currentChanged, this, [this] { showState(); });
}

std::string RobustnessTab::runKey() const {
    return shell_.state().path().string() + report_->run().id + report_->run().created;
}

void RobustnessTab::present(const SegmentsReportPtr& report) {
    if (std::exchange(report_, report) != report) showState();
}

void RobustnessTab::showState() {
    const auto found = checked_.find(runKey());
    if (found == checked_.end()) {
        requests_->ask(
            shell_.state().path(),
            [run = report_->run()](Workspace& workspace, const Task& /*task*/) {
                return std::pair(qt(whyNoModel(workspace, run)), serverOf(run));
            },
            [this](const auto& answer) {
                const auto& [reason, server] = answer;
                const auto rows = std::ssize(report_->group().evaluations.front()->outcomes);
                const QString sends =
                    server.empty() ? QString()
                                   : qt(" It sends " + counted(rows, "row") + " to " + server +
                                        ", each in up to " +
                                        std::to_string(allPerturbations.size() + 1) + " forms.");
                showEmpty(reason.isEmpty()
                              ? EmptyState{"segments", "Would a typo change the answer?",
                                           promise + sends, "Check robustness", [this] { check(); }}
                              : EmptyState{"warning", "This run has no model to check", reason});
            });
        return;
    }
    if (!found->second) {
        requests_->cancel();
        showEmpty({"segments", "Checking…", promise});
        return;
    }
    requests_->ask(
        [source = found->second, weighting = report_->weighting,
         bySegment = grouping_->currentIndex() == 0](const Task& /*task*/) {
            Rates rates{source, bySegment ? "Segment" : "Intent"};
            if (bySegment) {
                for (const auto& [segment, ofRow] : source->bySegment(weighting)) {
                    rates.rows.emplace_back(segmentCell(segment), ofRow);
                }
            } else {
                for (const auto& [intent, ofRow] : source->byIntent(weighting)) {
                    rates.rows.emplace_back(Cell{.text = qt(intent), .tooltip = qt(intent)}, ofRow);
                }
            }
            return rates;
        },
        [this](const Rates& rates) { showRates(rates); });
}

void RobustnessTab::check() {
    const std::string key = runKey();
    checked_[key] = nullptr;
    showState();
    shell_.start({.title = "Check the robustness of " + qt(report_->run().title),
                  .work =
                      [this, key, run = report_->run(),
                       dataset = report_->group().evaluations.front()->dataset](
                          Workspace& workspace, const Task& task) {
                          auto result = std::make_shared<const Robustness>(
                              robustnessOf(workspace, run, 1, dataset, task));
                          return [this, key, result = std::move(result)] {
                              checked_[key] = result;
                              showState();
                          };
                      },
                  .onEnd =
                      [this, key](const JobEnd& end) {
                          if (end.status == JobEnd::Status::Done) return false;
                          checked_.erase(key);
                          showState();
                          return false;
                      }});
}

void RobustnessTab::showRates(const Rates& rates) {
    ViewTable table{.columns = {{rates.grouping}}};
    for (const Perturbation kind : allPerturbations) {
        table.columns.push_back({capitalised(qt(nameOf(kind))), qt(describe(kind))});
    }
    for (const auto& [scope, ofRow] : rates.rows) {
        TableRow line{{scope}};
        for (const auto& [kind, rate] : ofRow) {
            Cell cell = estimateCell(rate.share);
            if (rate.share) {
                cell.detail = QString::asprintf("%.0f–%.0f, n ", std::floor(100 * rate.share->low),
                                                std::ceil(100 * rate.share->high)) +
                              qt(withCommas(rate.n));
            }
            cell.tooltip =
                qt(describe(rate.share)) + "; " + describeSize(rate.n, rate.distinct) + '.';
            cell.open = [this, flips = Flips{rates.source, kind, rate, scope.text}] {
                showFlips(flips);
            };
            line.cells.push_back(std::move(cell));
        }
        table.rows.push_back(std::move(line));
    }
    if (!table.rows.empty()) table.rows[0].cells[1].open();
    rates_->setTable(std::move(table));
    note_->setText(QString("Of the rows that the change altered, with 95% intervals. ") +
                   qt(cautionOnRobustness(report_->run())));
    showContent();
}

void RobustnessTab::showFlips(const Flips& flips) {
    const FlipRate& rate = flips.rate;
    heading_->setText(capitalised(qt(nameOf(flips.kind))) + " (" + flips.scope +
                      "): " + qt(counted(std::ssize(rate.flipped), "row flips", "rows flip")));
    summary_->setText(
        qt(describe(flips.kind)) + '\n' +
        (rate.share ? qt(describe(rate.share)) + " of " + describeSize(rate.n, rate.distinct) + '.'
                    : "That alters no row here."));
    ViewTable table{
        .columns = {{"Changed text", "Over the text as it was. A click shades its words."},
                    {"Answer", "To the changed text, over the answer before."}}};
    for (const std::size_t at : rate.flipped) {
        const Trial& trial = flips.source->trials.at(flips.kind)[at];
        const Example& row = flips.source->dataset->examples[trial.row];
        const QString tooltip =
            QString("%1\n%2 (%3)\n\n%4\n%5 (%6)\n\nThe label is %7; count %8.")
                .arg(qt(trial.text), qt(trial.after.intent), qt(percent(trial.after.confidence)),
                     qt(row.text), qt(trial.before.intent), qt(percent(trial.before.confidence)),
                     qt(row.intent), qt(withCommas(row.count)));
        table.rows.push_back({{{.text = qt(trial.text), .detail = qt(row.text), .tooltip = tooltip},
                               {.text = qt(trial.after.intent),
                                .detail = "was " + qt(trial.before.intent),
                                .tooltip = tooltip}},
                              [this] { flips_->act(RowAction::Explain); },
                              {flips.source->dataset, {trial.row}, qt(trial.text)}});
    }
    flips_->setTable(std::move(table));
    flips_->scrollToTop();
}

}  // namespace tailscope::ui
