#pragma once

#include <QFrame>
#include <QTabWidget>
#include <memory>

#include "ui/pages/data/agreement_tab.h"
#include "ui/pages/data/coverage_tab.h"
#include "ui/pages/data/difference_view.h"
#include "ui/pages/data/examples_tab.h"
#include "ui/pages/data/frequency_tab.h"
#include "ui/pages/data/health_tab.h"
#include "ui/pages/data/slices_tab.h"
#include "ui/pages/page.h"
#include "ui/pages/traffic/map_panel.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

struct LoadedDataset;

/// What is in the selected data set.
class DataPage : public Page {
public:
    explicit DataPage(Shell& shell);

    void focusSearch() override;

protected:
    void refresh() override;

private:
    void listLogs();
    void showMap();
    void showVersions();
    void showDifference();

    QTabWidget* tabs_ = new QTabWidget;
    ExamplesTab* examples_ = new ExamplesTab;
    MapPanel* map_ = new MapPanel(shell());
    QComboBox* mappedLog_ = comboBox("Log on the map");
    FrequencyTab* frequency_ = new FrequencyTab(shell());
    AgreementTab* agreement_ = new AgreementTab(shell());
    CoverageTab* coverage_ = new CoverageTab(shell());
    HealthTab* health_ = new HealthTab(shell());
    SlicesTab* slices_ = new SlicesTab(shell());
    FigureTable* versions_ = new FigureTable("Versions");
    DifferenceView* difference_ = new DifferenceView(shell());
    QWidget* differenceCard_ = card(difference_);
    QLabel* origin_ = paragraph({}, "muted");
    QPushButton* enrich_ = enrichButton();
    QPushButton* predictions_ = predictionsButton();
    QPushButton* train_;
    QPushButton* label_;
    std::shared_ptr<const LoadedDataset> shown_;
};

}  // namespace tailscope::ui
