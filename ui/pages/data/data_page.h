#pragma once

#include <memory>

#include "ui/pages/page.h"

class QPushButton;

namespace tailscope::ui {

class AgreementTab;
class CoverageTab;
class DifferenceView;
class ExamplesTab;
class FigureTable;
class FrequencyTab;
class HealthTab;
class SlicesTab;
struct LoadedDataset;

/// What is in the selected data set.
class DataPage : public Page {
public:
    explicit DataPage(Shell& shell);

    void focusSearch() override;

protected:
    void refresh() override;

private:
    void showVersions();
    void showDifference();

    QTabWidget* tabs_;
    ExamplesTab* examples_;
    FrequencyTab* frequency_;
    AgreementTab* agreement_;
    CoverageTab* coverage_;
    HealthTab* health_;
    SlicesTab* slices_;
    FigureTable* versions_;
    DifferenceView* difference_;
    QWidget* differenceCard_;
    QLabel* origin_;
    QPushButton* enrich_;
    QPushButton* predictions_;
    QPushButton* train_;
    QPushButton* label_;
    std::shared_ptr<const LoadedDataset> shown_;
};

}  // namespace tailscope::ui
