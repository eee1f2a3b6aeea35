#include "ui/dialogs/reading/read_preview.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QTabBar>
#include <algorithm>

#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

ViewTable tableOf(const std::vector<SourceReport>& sources) {
    ViewTable table{.columns = {{"File"}, {"Format"}, {"Encoding"}, {"Rows", {}, true}}};
    table.rows.reserve(sources.size());
    for (const SourceReport& source : sources) {
        const std::filesystem::path& path = source.path;
        table.rows.push_back({{{.text = textOfPath(path.parent_path().filename() / path.filename()),
                                .tooltip = textOfPath(path)},
                               {qt(source.format)},
                               {qt(source.encoding)},
                               countCell(static_cast<std::int64_t>(source.rows))}});
    }
    return table;
}

}  // namespace

PreviewPane::PreviewPane() : messageArea_(scrolling(panel(column({warnings_, error_}, 0)))) {
    for (QLabel* each : {warnings_, error_}) {
        each->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    messageArea_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tabs_->setAccessibleName("Preview views");
    tabs_->addTab(rows_, "Rows");
    tabs_->addTab(changes_, "Changes");
    tabs_->addTab(files_, "Files");
    offerTab(tabs_, changes_, false);
    content_ = new ContentOrEmpty(panel(column({summary_, messageArea_, {tabs_, 100}, spring}, 8)));
    setLayout(column({content_}));
}

void PreviewPane::present(const Preview& preview) {
    summary_->setText(preview.summary);
    showMessage(warnings_, preview.warnings.join('\n'), 96);
    rows_->setListing(preview.rows);
    changes_->setTable(preview.changes.value_or(ViewTable()));
    files_->setTable(tableOf(preview.sources));
    const bool hasChanges = preview.changes && !preview.changes->rows.empty();
    const bool hasFiles = preview.sources.size() > 1;
    const bool newChanges = hasChanges && !tabs_->isTabVisible(tabs_->indexOf(changes_));
    offerTab(tabs_, changes_, hasChanges);
    offerTab(tabs_, files_, hasFiles);
    tabs_->setTabText(tabs_->indexOf(files_), QString("Files (%1)").arg(preview.sources.size()));
    if (newChanges) tabs_->setCurrentWidget(changes_);
    if (!hasChanges && tabs_->currentWidget() != files_) tabs_->setCurrentWidget(rows_);
    tabs_->tabBar()->setVisible(hasChanges || hasFiles);
    tabs_->show();
    content_->showContent();
}

void PreviewPane::showError(const QString& message) {
    summary_->setText("This cannot be read as it is. Fix the file, or change how it is read.");
    tabs_->hide();
    showMessage(error_, message, 300);
    content_->showContent();
}

void PreviewPane::showEmpty(const EmptyState& state) {
    content_->showEmpty(state);
}

void PreviewPane::showMessage(QLabel* label, const QString& text, int tallest) {
    for (QLabel* each : {warnings_, error_}) {
        each->setVisible(each == label);
    }
    label->setText(text);
    label->ensurePolished();
    messageArea_->setFixedHeight(std::clamp(label->heightForWidth(width() - 14), 0, tallest));
    messageArea_->setHidden(text.isEmpty());
}

}  // namespace tailscope::ui
