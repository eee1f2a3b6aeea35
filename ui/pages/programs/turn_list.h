#pragma once

#include <QWidget>
#include <memory>
#include <string>

#include "ui/models/listing.h"

class QLabel;
class QLineEdit;

namespace tailscope::ui {

class ExampleModel;
class TableView;

/// A narrow list of turns under a search box. One is current whenever there are any.
class TurnList : public QWidget {
    Q_OBJECT

public:
    TurnList();

    void setListing(std::shared_ptr<const Listing> listing);

    /// The turn to select when the next listing comes.
    void prefer(std::string id) { preferred_ = std::move(id); }

    void clearSearch();
    void focusSearch();

Q_SIGNALS:
    /// `outcome` is null for a turn that was not predicted.
    void turnChosen(const tailscope::Example& turn, const tailscope::Outcome* outcome);
    void emptied();

private:
    void showRows();
    void announce(int position);

    ExampleModel* model_;
    TableView* view_;
    QLineEdit* search_;
    QLabel* totals_;
    std::string preferred_;
    std::string current_;  ///< The id, which outlasts a new filter, run or version.
};

}  // namespace tailscope::ui
