#include "ui/pages/data/health_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

constexpr const char* whatIsChecked =
    "Checked for test texts that are also in train, texts with two labels, rare labels, labels "
    "that train lacks, rows with no label, overlapping slots, and programs that do not parse.";

}  // namespace

HealthTab::HealthTab(Shell& shell)
    : shell_(shell),
      content_(new ContentOrEmpty(
          scrolling(panel(column({findings_, paragraph(whatIsChecked, "small"), spring}, 14))))) {
    setLayout(column({content_}));
}

void HealthTab::present(const DatasetPtr& dataset) {
    content_->showEmpty({.icon = "search", .title = "Checking…"});
    Q_EMIT checked(0);
    requests_->ask([dataset](const Task& /*task*/) { return checkHealth(*dataset); },
                   [this, dataset](const auto& findings) { showFindings(dataset, findings); });
}

void HealthTab::showFindings(const DatasetPtr& dataset, const std::vector<HealthIssue>& findings) {
    Q_EMIT checked(static_cast<int>(findings.size()));
    if (findings.empty()) {
        content_->showEmpty(
            {.icon = "check", .title = "Nothing to worry about", .text = whatIsChecked});
        return;
    }
    content_->showContent();
    clearLayout(findings_);
    for (const HealthIssue& finding : findings) {
        const QString title = qt(finding.title);
        const QString message = qt(finding.message);
        QPushButton* open = button("Show " + qt(counted(std::ssize(finding.rows), "row")),
                                   shell_.opener(title, message, dataset, finding.rows));
        open->setAccessibleName("Show the rows: " + title);
        open->setMinimumWidth(140);
        findings_->addWidget(
            card(row({picture(themedIcon("warning", &Colours::warning), {26, 26}),
                      {column({label(title, "heading"), paragraph(message, "muted")}, 3), 1},
                      open},
                     16)));
    }
}

}  // namespace tailscope::ui
