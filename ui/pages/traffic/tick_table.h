#pragma once

#include <set>

#include "core/data/example.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

class TickModel;

/// A queue's rows, each with a tick that a click or Space takes off. It knows which rows have been
/// on screen, so that no label goes to a row that nobody saw.
class TickTable : public TableView {
    Q_OBJECT

public:
    TickTable();

    /// Rows that were listed before stay as ticked, and as seen, as they were.
    void setRows(std::vector<Example> rows);

    [[nodiscard]] std::vector<Example> seenAndTicked() const;
    [[nodiscard]] std::int64_t unseen() const;

Q_SIGNALS:
    void changed();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    explicit TickTable(TickModel* model);

    TickModel* model_;
    std::set<std::string> seen_;
};

}  // namespace tailscope::ui
