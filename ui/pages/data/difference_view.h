#pragma once

#include <QWidget>
#include <cstddef>

#include "core/data/diff.h"
#include "ui/models/table_model.h"
#include "ui/pages/page.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// The most changes that a table lists, since a `ViewTable` builds all of its rows in advance.
inline constexpr std::size_t mostChangesListed = 2000;

/// " The first 2,000 are listed.", or nothing when all of them are.
QString noteOnListing(std::size_t changes);

ViewTable changesTable(const Dataset& before, const Dataset& after,
                       const std::vector<Change>& changes);

/// The rows that differ between two versions of a data set, with a summary.
class DifferenceView : public QWidget {
public:
    explicit DifferenceView(Shell& shell);

    /// Loads both versions on a worker.
    void present(const DatasetRef& before, const DatasetRef& after);

private:
    Shell& shell_;
    QLabel* summary_ = paragraph({}, "strong", "Difference");
    FigureTable* table_ = new FigureTable("Changed rows");
    Requests* requests_ = reportedRequests(shell_, this);
};

}  // namespace tailscope::ui
