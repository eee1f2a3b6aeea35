#pragma once

#include <map>
#include <memory>
#include <string>

#include "ui/pages/page.h"
#include "ui/pages/segments/report.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope {
struct Robustness;
}

namespace tailscope::ui {

class Requests;
class Shell;

/// How many of the selected run's predictions flip under small changes to the text, and which.
class RobustnessTab : public ContentOrEmpty {
public:
    explicit RobustnessTab(Shell& shell);

    void present(const SegmentsReportPtr& report);

private:
    struct Flips;
    struct Rates;

    [[nodiscard]] std::string runKey() const;
    void showState();
    void check();
    void showRates(const Rates& rates);
    void showFlips(const Flips& flips);

    Shell& shell_;
    QTabBar* grouping_ = choiceSwitch("Flips by", {"Segments", "Intents"});
    FigureTable* rates_ = new FigureTable("Flip rates");
    QLabel* note_ = paragraph({}, "small");
    QLabel* heading_ = shortLabel({}, "heading");
    QLabel* summary_ = paragraph({}, "small");
    FigureTable* flips_ = new FigureTable("Flipped utterances");
    Requests* requests_ = reportedRequests(shell_, this);

    SegmentsReportPtr report_;
    /// Results, keyed by `runKey`. Null while the job is queued or running.
    std::map<std::string, std::shared_ptr<const Robustness>> checked_;
};

}  // namespace tailscope::ui
