#pragma once

#include <QWidget>
#include <functional>
#include <memory>
#include <optional>

#include "ui/models/example_model.h"
#include "ui/models/listing.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class ContentOrEmpty;
class TableView;

/// A searchable table of utterances with their slots highlighted, and wrong predictions under them.
class ExampleTable : public QWidget {
public:
    explicit ExampleTable(const QString& name);

    void setListing(std::shared_ptr<const Listing> listing);

    /// The filter is combined with the text of the search box.
    void setFilter(ListingQuery filter);

    /// The current filter, including the search text.
    [[nodiscard]] const ListingQuery& query() const { return filter_; }

    /// Puts a control beside the search box.
    void addFilterControl(QWidget* control);

    /// Sets the callback for a click on a row that has a program.
    void whenProgramOpened(std::function<void(const Example&)> open);

    /// Where a reader is in the list.
    struct Bookmark {
        QString search;
        int sortColumn = -1;
        Qt::SortOrder sortOrder = Qt::AscendingOrder;
        int row = -1;
        int scroll = 0;
    };
    [[nodiscard]] Bookmark bookmark() const;

    // These two take effect once the next listing is shown.
    void returnTo(const Bookmark& bookmark);
    void actOnAll(RowAction action);

    void focusSearch();

private:
    void applyFilter();
    void showRows();
    void resume();

    ExampleModel* model_ = new ExampleModel;
    TableView* view_;
    ContentOrEmpty* content_;
    QLineEdit* search_;
    QLabel* totals_ = shortLabel({}, "small");
    QBoxLayout* controls_;
    ListingQuery filter_;
    QWidget* actions_ = nullptr;
    std::optional<Bookmark> wantedBookmark_;
    std::optional<RowAction> wantedAction_;
};

}  // namespace tailscope::ui
