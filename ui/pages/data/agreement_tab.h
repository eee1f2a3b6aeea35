#pragma once

#include <QWidget>

#include "core/data/dataset.h"

class QLabel;
class QPushButton;

namespace tailscope::ui {

class ChartCard;
class ContentOrEmpty;
class FigureTable;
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
    ChartCard* plot_;
    QLabel* finding_;
    FigureTable* table_;
    ContentOrEmpty* result_;
};

}  // namespace tailscope::ui
