#include "ui/pages/findings/findings_page.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/wording.h"
#include "ui/dialogs/runs/report_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/compare/figures.h"
#include "ui/pages/findings/finding_card.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

FindingsPage::FindingsPage(Shell& shell) : Page(shell) {
    setContent("Findings",
               row({button(
                   "Save a report…", [this] { openReportDialog(this->shell(), this); }, "link")}),
               column({card(column({summary_, causes_}, 4), 18, 10),
                       {scrolling(panel(column({list_, spring}, 0))), 1}},
                      8));
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        shownRun_.clear();
        showEmpty({"warning", "This run cannot be examined", message});
    });
}

void FindingsPage::refresh() {
    const QString promise =
        "This page will rank where a model fails, say why, and start the work that fixes it.";
    const WorkspaceState& state = shell().state();
    requests_->cancel();
    if (state.run() == nullptr) {
        shownRun_.clear();
        if (state.data()) {
            showNoRun("findings", "No model has been scored on this data yet", promise);
        } else {
            showNoData("findings", promise);
        }
        return;
    }
    if (shownRun_ != state.run()->id) {
        shownRun_.clear();
        showEmpty({"findings", "Looking for patterns in the errors…",
                   "With a pretrained encoder, the first time is slower."});
    }
    requests_->ask(
        state.path(),
        [request = FindingsRequest{.run = state.run()->id, .loaded = state.data()->dataset}](
            Workspace& workspace, const Task& task) {
            return std::make_shared<const RunFindings>(findingsOf(workspace, request, task));
        },
        [this](const std::shared_ptr<const RunFindings>& result) { present(*result); });
}

void FindingsPage::present(const RunFindings& result) {
    const Findings& findings = result.findings;
    shownRun_ = result.run.id;
    setSubtitle("What to do first");
    summary_->setText(qt(result.summary));
    setTextOrHide(causes_, findings.errors > 0 ? qt("Its " + counted(findings.errors, "error") +
                                                    ": " + describe(findings.causes) + '.')
                                               : "");
    clearLayout(list_);
    for (const Finding& finding : findings.all)
        list_->addWidget(findingCard(shell(), result, finding, &finding == findings.all.data()));
    for (const std::string& note : findings.notes)
        list_->addWidget(card(paragraph(qt(note), "muted", "Note")));
    if (!result.earlier.empty()) list_->insertWidget(0, followUpCard(result));
    showContent();
}

QWidget* FindingsPage::followUpCard(const RunFindings& result) const {
    ViewTable table{
        .columns = {{"Now"},
                    {"Change", "On the finding's utterances, in points, with its 95% interval."},
                    {"Found on " + qt(result.baseline.value_or(Run()).dataset.toString())}},
        .stretch = 2};
    for (const auto& [finding, change, status] : result.earlier) {
        const QColor swatch = status == "worse" ? colourOfWrong()
                                                : (status == "still there" ? colourOf(Segment::None)
                                                                           : colourOfRight());
        const QString title = qt(finding.title);
        table.rows.push_back({{{.text = qt(status), .swatch = swatch},
                               deltaCell(change),
                               {.text = title, .tooltip = title}},
                              shell().opener("The earlier run's answers", title, result.ofBaseline,
                                             finding.outcomes)});
    }
    auto* view = new FigureTable("Earlier findings", 30);
    view->setTable(std::move(table));
    view->setFixedHeight(view->sizeHint().height());
    return card(view, 10, 6);
}

}  // namespace tailscope::ui
