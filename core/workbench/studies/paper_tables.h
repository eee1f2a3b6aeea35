#pragma once

#include <vector>

#include "core/present/table.h"
#include "core/workbench/studies/methods.h"

// Tables 3 to 6 of Kumar, Rumshisky and Gupta 2022. Figures are means over a row's seeds.

namespace tailscope {

/// Semantic accuracy and slot F1 by segment (Table 3). ▲ and ▼ mark what is more than noise.
Table scoresTable(const MethodTable& methods);

struct InspectionTables {
    Table randomMasks;  ///< Table 4.
    Table probe;        ///< Table 5.
    Table masks;        ///< Table 6: M1 to M3, and the drift.

    [[nodiscard]] std::vector<Table> withRows() const;
};

InspectionTables inspectionTables(Workspace& workspace, const MethodTable& methods);

}  // namespace tailscope
