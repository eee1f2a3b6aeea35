#pragma once

#include <QWidget>
#include <memory>

#include "ui/pages/page.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

class Requests;
class Shell;
struct LoadedDataset;

/// Table 2 of "Chasing the Tail": each split's and segment's size, and the labels that it lacks.
class CoverageTab : public QWidget {
public:
    explicit CoverageTab(Shell& shell);

    void present(const std::shared_ptr<const LoadedDataset>& data);

private:
    Shell& shell_;
    FigureTable* table_ = new FigureTable("Coverage", 30);
    Requests* requests_ = reportedRequests(shell_, this);
};

}  // namespace tailscope::ui
