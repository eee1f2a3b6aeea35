#include "ui/pages/data/slices_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <map>
#include <utility>
#include <vector>

#include "ui/dialogs/datasets/slice_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

struct SliceRows {
    Slice slice;
    Rows all;
    std::map<Split, Rows> bySplit;
};

std::vector<SliceRows> rowsOf(const DatasetPtr& dataset, const std::vector<Slice>& slices,
                              const Task& task) {
    std::vector<SliceRows> found;
    found.reserve(slices.size());
    for (const Slice& slice : slices) {
        SliceRows& own = found.emplace_back(
            slice, select(listAll(dataset), {.only = inSlice(slice)}, task).rows);
        for (const Split split : allSplits) own.bySplit[split];
        for (const std::size_t row : own.all)
            own.bySplit[dataset->examples[row].split].push_back(row);
    }
    return found;
}

ViewTable slicesTable(Shell& shell, QWidget* parent, const DatasetPtr& dataset,
                      const std::vector<SliceRows>& slices) {
    ViewTable table{.columns = {{"Slice"}, {"Conditions"}}, .stretch = 1};
    for (const Split split : allSplits) {
        table.columns.push_back({capitalised(qt(nameOf(split))), "Rows in that split.", true});
    }
    table.columns.emplace_back();
    for (const auto& [slice, all, bySplit] : slices) {
        const QString conditions = qt(describe(slice));
        const QString summary = capitalised(conditions) + '.';
        TableRow line{{sliceCell(slice), {conditions}},
                      shell.opener(qt(slice.name), summary, dataset, all)};
        for (const auto& [split, rows] : bySplit) {
            line.cells.push_back(countCell(std::ssize(rows)));
            line.cells.back().open =
                shell.opener(qt(slice.name) + ", " + qt(nameOf(split)), summary, dataset, rows);
        }
        line.cells.push_back(editCell(shell, parent, slice));
        table.rows.push_back(std::move(line));
    }
    return table;
}

}  // namespace

SlicesTab::SlicesTab(Shell& shell) : ContentOrEmpty(new QWidget), shell_(shell) {
    QLayout* heading =
        row({{shortLabel("Each slice is scored on Segments, and compared on Compare.", "muted"), 1},
             button("New slice…", [this] { openSliceDialog(shell_, this); })});
    widget(0)->setLayout(column({card(column({heading, {table_, 1}}, 6))}));
}

void SlicesTab::present() {
    const WorkspaceState& state = shell_.state();
    requests_->cancel();
    if (state.slices().empty()) {
        showEmpty(noSlices(shell_, this));
        return;
    }
    showContent();
    const DatasetPtr dataset = state.data()->dataset;
    requests_->ask([dataset, slices = state.slices()](
                       const Task& task) { return rowsOf(dataset, slices, task); },
                   [this, dataset](const std::vector<SliceRows>& slices) {
                       table_->setTable(slicesTable(shell_, this, dataset, slices));
                   });
}

EmptyState noSlices(Shell& shell, QWidget* parent) {
    return {"cut", "This data has no slices yet",
            "A slice is a saved filter, such as short utterances, those with a date, or those from "
            "one channel. It is scored and compared like a segment.",
            "New slice…", [&shell, parent] { openSliceDialog(shell, parent); }};
}

}  // namespace tailscope::ui
