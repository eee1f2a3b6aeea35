#pragma once

#include "core/data/slice.h"
#include "ui/widgets/example_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

struct LoadedDataset;

/// Every row, with filters by split, segment and intent.
class ExamplesTab : public ExampleTable {
public:
    ExamplesTab();

    void present(const LoadedDataset& data);

    /// The search text and the filters, except the split, as an unnamed slice.
    [[nodiscard]] Slice asSlice() const;

private:
    void filter();

    QComboBox* split_ = comboBox("Filter by split");
    QComboBox* segment_ = comboBox("Filter by segment");
    QComboBox* intent_ = comboBox("Filter by intent");
};

}  // namespace tailscope::ui
