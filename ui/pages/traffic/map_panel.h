#pragma once

#include <QWidget>

#include "core/workbench/traffic/utterance_map.h"
#include "ui/charts/chart_card.h"

namespace tailscope::ui {

class ContentOrEmpty;
class Requests;
class Shell;

/// The map of the utterances, with its search and its selection. It is laid out when first shown.
class MapPanel : public QWidget {
public:
    /// `onLabelled` is called after rows of the log may have been labelled.
    explicit MapPanel(Shell& shell, std::function<void()> onLabelled = {});

    /// `traffic` is what the request gives, if that is at hand.
    void present(const TrafficRequest& request, TrafficPtr traffic = {});

    void addControl(QWidget* control) { chart_->addControl(control); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void take(MapPtr map);
    void recolour();
    void search(bool byMeaning);
    void select(Points points);
    void list(bool ofLog);

    Shell& shell_;
    std::filesystem::path workspace_;
    TrafficRequest request_;
    TrafficPtr traffic_;
    bool isStale_ = false;
    MapPtr map_;
    PointMap points_;
    Points selected_;
    ChartCard* chart_ = new ChartCard("Map of the utterances");
    QLineEdit* search_ = searchBox("Search the map", "Words; Enter for meaning");
    QComboBox* colours_ = comboBox("Colour");
    QLabel* state_ = shortLabel({}, "muted", "Selection");
    QPushButton* listLabelled_;
    QPushButton* listLog_;
    QPushButton* label_;
    ContentOrEmpty* content_;
    Requests* layouts_;
    Requests* searches_;
};

}  // namespace tailscope::ui
