#pragma once

#include <QWidget>

#include "core/workbench/traffic/discovery.h"
#include "ui/pages/traffic/tick_table.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class DecisionLog;
class Requests;
class Shell;

/// Gives one label to a group of a log's rows, such as a topic, without those that are unticked.
class GroupLabeller : public QWidget {
public:
    GroupLabeller(Shell& shell, DecisionLog& log);

    /// The two names are what the fields start with.
    void present(TrafficPtr traffic, Points points, const std::string& newName,
                 const std::string& nearestIntent);

private:
    void load();
    void showState();
    void labelAs(const std::string& intent, bool keepsSlots);
    void makeIntent();
    [[nodiscard]] std::vector<std::string> intents() const;

    Shell& shell_;
    DecisionLog& log_;
    TrafficPtr traffic_;
    Points points_;
    std::vector<std::string> knownIntents_;
    TickTable* table_ = new TickTable;
    QLabel* state_ = shortLabel({}, "small", "Rows chosen");
    QLineEdit* name_ = lineEdit("New intent's name");
    QComboBox* existing_ = narrowBox("Existing intent");
    QPushButton* undo_;
    QWidget* actions_;
    Requests* requests_;
};

/// The same in a dialog. `onClosed` is called when its decisions are saved.
void openGroupLabeller(Shell& shell, QWidget* parent, const TrafficPtr& traffic, Points points,
                       std::function<void()> onClosed);

}  // namespace tailscope::ui
