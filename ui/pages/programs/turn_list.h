#pragma once

#include <QWidget>
#include <memory>
#include <string>

#include "ui/models/example_model.h"
#include "ui/models/listing.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

/// A narrow, searchable list of turns. One turn is always selected unless the list is empty.
class TurnList : public QWidget {
    Q_OBJECT

public:
    TurnList();

    void setListing(std::shared_ptr<const Listing> listing);

    /// Selects the turn with this id on the next `setListing`.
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

    ExampleModel* model_ = new ExampleModel;
    TableView* view_ = new TableView("Turns", model_);
    QLineEdit* search_ = searchBox("Search turns", "Search turns");
    QLabel* totals_ = shortLabel({}, "small", "Turns listed");
    std::string preferred_;
    std::string current_;  ///< The selected turn's id, kept across filters, runs and versions.
};

}  // namespace tailscope::ui
