#include "ui/pages/data/coverage_tab.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <algorithm>

#include "core/base/wording.h"
#include "core/data/coverage.h"
#include "ui/frame/shell.h"
#include "ui/models/profile_table.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

using Labels = std::vector<std::string>;

Listing rowsWithAny(const DatasetPtr& dataset, LabelKind kind, const Labels& labels) {
    Listing listing{dataset};
    for (std::size_t row = 0; row < dataset->examples.size(); ++row) {
        const auto isThere = [&](const std::string& name) {
            return Symbol{kind, name}.isIn(dataset->examples[row]);
        };
        if (std::ranges::any_of(labels, isThere)) listing.rows.push_back(row);
    }
    return listing;
}

Cell missingCell(Shell& shell, const DatasetPtr& dataset, LabelKind kind, const Labels& missing,
                 const Labels& all) {
    if (all.empty()) return {"n/a"};
    Cell cell = countCell(std::ssize(missing));
    cell.detail = qt("of " + withCommas(std::ssize(all)));
    if (missing.empty()) return cell;
    cell.tooltip = qt(listed(missing, "and", 40));
    cell.open = shell.opener({"Other rows with the missing labels", qt(listed(missing)),
                              [dataset, kind, missing](const Task& /*task*/) {
                                  return rowsWithAny(dataset, kind, missing);
                              }});
    return cell;
}

ViewTable coverageTable(Shell& shell, const LoadedDataset& data) {
    const Profile& profile = data.profile;
    ViewTable table =
        profileTable(profile, [&](TableRow& row, Split split, Segment segment, const Tally& tally) {
            const MissingLabels missing = missingLabels(*data.dataset, profile, tally);
            row.cells.push_back(missingCell(shell, data.dataset, LabelKind::Intent, missing.intents,
                                            profile.intents));
            row.cells.push_back(missingCell(shell, data.dataset, LabelKind::Slot, missing.slotTypes,
                                            profile.slotTypes));
            row.open =
                shell.opener(titleOf(segment, split), explain(segment), data.dataset, tally.rows);
        });
    table.columns.push_back(
        {"Missing intents", "Intents of the data set that no row here has.", true});
    table.columns.push_back(
        {"Missing slots", "Slot types of the data set that no row here has.", true});
    return table;
}

}  // namespace

CoverageTab::CoverageTab(Shell& shell) : shell_(shell) {
    QLabel* note = paragraph(
        "A segment's score says nothing about the labels that it lacks. Point at a number for "
        "their names.",
        "muted");
    setLayout(column({card(column({note, {table_, 1}}, 6))}));
}

void CoverageTab::present(const std::shared_ptr<const LoadedDataset>& data) {
    table_->setTable({});
    // The worker only creates click actions. The shell is not used until a cell is clicked.
    requests_->ask(
        [&shell = shell_, data](const Task& /*task*/) { return coverageTable(shell, *data); },
        [this](const ViewTable& table) { table_->setTable(table); });
}

}  // namespace tailscope::ui
