#pragma once

#include <QWidget>

#include "core/data/dataset.h"
#include "ui/charts/chart_card.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class ContentOrEmpty;
class Shell;
class SourcePicker;

/// How well two sources of frequency agree on which utterances are common.
class AgreementTab : public QWidget {
public:
    explicit AgreementTab(Shell& shell);

    void present(DatasetPtr dataset);

private:
    struct Answer;

    void compare();
    void showAnswer(const Answer& answer);

    Shell& shell_;
    DatasetPtr dataset_;
    SourcePicker* first_;
    SourcePicker* second_;
    QPushButton* compare_;
    ChartCard* plot_ = new ChartCard("Each utterance under both");
    QLabel* finding_ = paragraph({}, "", "Finding");
    FigureTable* table_ = new FigureTable("Agreement");
    ContentOrEmpty* result_;
};

}  // namespace tailscope::ui
