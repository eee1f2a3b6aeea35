#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "ui/models/listing.h"

class QBoxLayout;
class QLabel;
class QLineEdit;

namespace tailscope::ui {

class ContentOrEmpty;
class ExampleModel;
class TableView;

/// Utterances with their slots highlighted, and a model's mistakes under them, below a search box.
class ExampleTable : public QWidget {
public:
    explicit ExampleTable(const QString& name);

    void setListing(std::shared_ptr<const Listing> listing);

    /// The search box adds its text to this.
    void setFilter(ListingQuery filter);

    /// The filter, with the search box's text.
    [[nodiscard]] const ListingQuery& query() const { return filter_; }

    /// Puts a control beside the search box.
    void addFilterControl(QWidget* control);

    /// Makes a click on a row with a program call `open`.
    void whenProgramOpened(std::function<void(const Example&)> open);

    void clearSearch();
    void focusSearch();

private:
    void applyFilter();
    void showRows();

    ExampleModel* model_;
    TableView* view_;
    ContentOrEmpty* content_;
    QLineEdit* search_;
    QLabel* totals_;
    QBoxLayout* controls_;
    ListingQuery filter_;
};

}  // namespace tailscope::ui
