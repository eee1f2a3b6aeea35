#include "ui/pages/signal/ranking.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString nameAt(const FigureTable& table, int row) {
    return static_cast<const TableModel*>(table.model())->cell(table.model()->index(row, 0)).text;
}

TableRow rowOf(const AuditEntry& entry) {
    QString tooltip = qt(entry.symbol.name);
    if (!entry.triggers.empty()) {
        tooltip += qt(fmt::format("\nSuggested triggers: {}\nStrength {}, coverage {}",
                                  joined(entry.triggers, ", "), percent(entry.strength),
                                  percent(entry.coverage)));
    }
    if (!entry.rival.empty()) tooltip += "\nMost diluted by " + qt(entry.rival);
    TableRow line{{{.text = qt(entry.symbol.name), .tooltip = tooltip}, countCell(entry.distinct)}};
    if (entry.hasUsefulTrigger()) {
        line.cells.push_back(
            {.text = qt(percent(entry.f1)), .key = entry.f1, .bar = entry.f1, .tooltip = tooltip});
    }
    return line;
}

}  // namespace

Ranking::Ranking() {
    setRole(this, "card");
    setMinimumWidth(270);
    setMaximumWidth(300);
    search_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    unranked_->horizontalHeader()->hide();
    unranked_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLabel* heading = label("No useful trigger", "strong");
    heading->setToolTip("No word is common in these labels' examples and rare elsewhere.");
    unrankedPanel_ = panel(column(
        {padded(column({heading,
                        paragraph("Not a sign of health: there is no word to watch.", "small")},
                       0),
                10, 4),
         unranked_},
        0));
    setLayout(
        padded(column({row({kind_, {search_, 1}}, 6), {ranked_, 1}, unrankedPanel_}, 6), 8, 10));

    for (FigureTable* table : {ranked_, unranked_}) {
        connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this, table] {
                    const QModelIndexList rows = table->selectionModel()->selectedRows();
                    if (rows.size() == 1) chooseRow(*table, rows[0].row());
                });
    }
    connect(
        ranked_->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
        [this] { showMark(); }, Qt::QueuedConnection);
    connect(kind_, &QTabBar::currentChanged, this, [this] {
        fill();
        if (!marked_ || marked_->kind != kind()) chooseFirst();
    });
    connect(search_, &QLineEdit::textChanged, this, [this] { fill(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] { chooseFirst(); });
}

void Ranking::setEntries(std::vector<AuditEntry> entries) {
    entries_ = std::move(entries);
    int kinds = 0;
    for (const LabelKind each : allLabelKinds) {
        const bool has = std::ranges::any_of(
            entries_, [each](const AuditEntry& entry) { return entry.symbol.kind == each; });
        const QSignalBlocker quiet(kind_);
        const auto at = static_cast<int>(each);
        if (kind_->isTabVisible(at) != has) kind_->setTabVisible(at, has);  // See `offerTab`.
        kinds += has ? 1 : 0;
    }
    kind_->setVisible(kinds > 1);
    search_->clear();
    fill();
}

void Ranking::mark(const Symbol& symbol) {
    marked_ = symbol;
    kind_->setCurrentIndex(static_cast<int>(symbol.kind));
    showMark();
}

void Ranking::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

LabelKind Ranking::kind() const {
    return static_cast<LabelKind>(kind_->currentIndex());
}

void Ranking::fill() {
    constexpr int mostUnrankedShown = 3;
    ViewTable unranked{
        .columns = {
            {"Weakest first", "The labels whose trigger words say least about them come first."},
            {"n", "Distinct training utterances with the label.", true}}};
    ViewTable ranked = unranked;
    ranked.columns.push_back({"Signal",
                              "The harmonic mean of the suggested triggers' strength and coverage, "
                              "on the data as it is.",
                              true});
    for (const AuditEntry& entry : entries_) {
        if (entry.symbol.kind != kind() ||
            !qt(entry.symbol.name).contains(search_->text().trimmed(), Qt::CaseInsensitive))
            continue;
        (entry.hasUsefulTrigger() ? ranked : unranked).rows.push_back(rowOf(entry));
    }
    unrankedPanel_->setHidden(unranked.rows.empty());
    unranked_->setFixedHeight(unranked_->verticalHeader()->defaultSectionSize() *
                              std::min(mostUnrankedShown, static_cast<int>(unranked.rows.size())));
    ranked_->setTable(std::move(ranked));
    unranked_->setTable(std::move(unranked));
    showMark();
}

void Ranking::showMark() {
    for (FigureTable* table : {ranked_, unranked_}) {
        int at = table->model()->rowCount() - 1;
        while (at >= 0 && Symbol{kind(), nameAt(*table, at).toStdString()} != marked_) --at;
        if (at < 0) {
            table->clearSelection();
        } else if (!table->selectionModel()->isRowSelected(at)) {
            table->doItemsLayout();  // Needed to scroll a table that was just filled.
            table->setCurrentIndex(table->model()->index(at, 0));
        }
    }
}

void Ranking::chooseFirst() {
    const FigureTable& table = ranked_->model()->rowCount() > 0 ? *ranked_ : *unranked_;
    if (table.model()->rowCount() > 0) chooseRow(table, 0);
}

void Ranking::chooseRow(const FigureTable& table, int row) {
    const Symbol symbol{kind(), nameAt(table, row).toStdString()};
    if (symbol != marked_) Q_EMIT chosen(symbol);
}

}  // namespace tailscope::ui
