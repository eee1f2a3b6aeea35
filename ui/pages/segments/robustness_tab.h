#pragma once

#include <map>
#include <memory>
#include <string>

#include "ui/pages/segments/report.h"
#include "ui/widgets/empty_state.h"

class QLabel;
class QTabBar;

namespace tailscope {
struct Robustness;
}

namespace tailscope::ui {

class FigureTable;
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
    QTabBar* grouping_;
    FigureTable* rates_;
    QLabel* note_;
    QLabel* heading_;
    QLabel* summary_;
    FigureTable* flips_;
    Requests* requests_;

    SegmentsReportPtr report_;
    /// Results, keyed by `runKey`. Null while the job is queued or running.
    std::map<std::string, std::shared_ptr<const Robustness>> checked_;
};

}  // namespace tailscope::ui
