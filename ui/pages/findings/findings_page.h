#pragma once

#include "core/workbench/evaluation/run_findings.h"
#include "ui/jobs/requests.h"
#include "ui/pages/page.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// What to do first about the selected run.
class FindingsPage : public Page {
public:
    explicit FindingsPage(Shell& shell);

protected:
    void refresh() override;

private:
    void present(const RunFindings& result);
    [[nodiscard]] QWidget* followUpCard(const RunFindings& result) const;

    QLabel* summary_ = paragraph({}, "finding", "Summary");
    QLabel* causes_ = paragraph({}, "muted", "Causes of the errors");
    QBoxLayout* list_ = column({}, 8);
    Requests* requests_ = new Requests(this);
    std::string shownRun_;
};

}  // namespace tailscope::ui
