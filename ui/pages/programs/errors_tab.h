#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "ui/models/table_model.h"
#include "ui/pages/programs/report.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// A parser's exact match, its errors by kind, and the functions that it confuses.
class ErrorsTab : public QWidget {
    Q_OBJECT

public:
    explicit ErrorsTab(Shell& shell);

    void present(const EvaluationPtr& evaluation, Segment segment);

Q_SIGNALS:
    /// Emitted on a click on a number. An absent result stands for every scored turn.
    void opened(const std::optional<tailscope::ui::Result>& result);

private:
    struct Figures {
        Scores scores;
        MistakeSummary mistakes;
        Result right;
    };

    std::function<void()> opener(std::optional<Result> result);
    void showScores(const Figures& figures);
    void showKinds(const MistakeSummary& mistakes);
    void showSubstitutions(const MistakeSummary& mistakes);

    QBoxLayout* banner_ = row({}, 48);
    FigureTable* kinds_ = new FigureTable("Errors by kind");
    FigureTable* substitutions_ = new FigureTable("Functions mistaken");
    Requests* requests_;
    EvaluationPtr evaluation_;
    Segment segment_ = Segment::None;
};

}  // namespace tailscope::ui
