#pragma once

#include <QStringList>
#include <QTabWidget>
#include <QWidget>
#include <memory>
#include <optional>
#include <vector>

#include "core/formats/formats.h"
#include "ui/models/listing.h"
#include "ui/models/table_model.h"
#include "ui/widgets/example_table.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope {
struct PreparedImport;
}

namespace tailscope::ui {

class ContentOrEmpty;
struct EmptyState;

/// What some files hold, and what storing them would do.
struct Preview {
    QString summary;
    QStringList warnings;
    std::shared_ptr<const Listing> rows;
    std::optional<ViewTable> changes;  ///< Set when importing into an existing data set.
    std::vector<SourceReport> sources;
    std::shared_ptr<const PreparedImport> prepared;  ///< Null for predictions.
};

class PreviewPane : public QWidget {
public:
    PreviewPane();

    void present(const Preview& preview);
    void showError(const QString& message);
    void showEmpty(const EmptyState& state);

private:
    void showMessage(QLabel* label, const QString& text, int tallest);

    QLabel* summary_ = paragraph({}, "strong", "Summary");
    QLabel* warnings_ = paragraph({}, "badge", "Warnings");
    QLabel* error_ = paragraph({}, "error", "Error");
    QScrollArea* messageArea_;
    QTabWidget* tabs_ = new QTabWidget;
    ExampleTable* rows_ = new ExampleTable("Preview");
    FigureTable* changes_ = new FigureTable("Changes to be");
    FigureTable* files_ = new FigureTable("Files read");
    ContentOrEmpty* content_ = nullptr;
};

}  // namespace tailscope::ui
