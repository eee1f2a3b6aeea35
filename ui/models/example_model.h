#pragma once

#include <cstdint>
#include <memory>

#include "ui/jobs/requests.h"
#include "ui/models/listing.h"
#include "ui/models/rows_model.h"
#include "ui/style/label_fitter.h"

namespace tailscope::ui {

/// Whether the label column holds programs instead of intents.
bool showsPrograms(const Listing& listing);

/// The predicted intent, or a description of a predicted program's mistakes.
QString describeAnswer(const Example& gold, const Outcome& outcome);

/// The rows of a listing, in the columns of `ExampleColumn`. Filtering and sorting happen on a
/// worker, and the model resets when they are done.
class ExampleModel : public RowsModel {
public:
    /// Totals over the rows that pass the filter.
    struct Totals {
        std::int64_t traffic = 0;
        std::int64_t wrong = 0;
        LabelFitter intents;  ///< Of the whole data set.
    };

    ExampleModel();

    void setListing(std::shared_ptr<const Listing> listing);

    /// Keeps the current sort order.
    void setFilter(ListingQuery filter);

    /// Called on a click on a row that has a program.
    std::function<void(const Example&)> onProgramOpened;

    [[nodiscard]] const Listing& shown() const { return *shown_; }
    [[nodiscard]] const Totals& totals() const { return totals_; }
    [[nodiscard]] std::size_t unfilteredRows() const { return source_->rows.size(); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] std::function<QStringList(int)> snapshot() const override;
    [[nodiscard]] std::function<void()> opener(const QModelIndex& index) const override;
    [[nodiscard]] ChosenRows sourceOf(int row) const override {
        return {shown_->dataset, {shown_->rows[row]}};
    }

private:
    void reselect();

    std::shared_ptr<const Listing> source_;
    std::shared_ptr<const Listing> shown_;
    Totals totals_;
    ListingQuery query_;
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
