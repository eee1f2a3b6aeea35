#pragma once

#include <QFrame>
#include <optional>
#include <vector>

#include "core/analysis/dilution/audit.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// Lists the symbols of one kind, most diluted first. Those with no useful trigger are listed
/// apart.
class Ranking : public QFrame {
    Q_OBJECT

public:
    Ranking();

    void setEntries(std::vector<AuditEntry> entries);

    /// Selects the symbol without emitting `chosen`.
    void mark(const Symbol& symbol);

    void focusSearch();

Q_SIGNALS:
    void chosen(const tailscope::Symbol& symbol);

private:
    [[nodiscard]] LabelKind kind() const;
    void fill();
    void showMark();
    void chooseFirst();
    void chooseRow(const FigureTable& table, int row);

    QTabBar* kind_ = choiceSwitch("Kind of label", {"Intents", "Slot types", "Functions"});
    QLineEdit* search_ = searchBox("Find a label", "Find");
    FigureTable* ranked_ = new FigureTable("Ranked labels", 32);
    FigureTable* unranked_ = new FigureTable("No useful trigger", 32);
    QWidget* unrankedPanel_;
    std::vector<AuditEntry> entries_;
    std::optional<Symbol> marked_;
};

}  // namespace tailscope::ui
