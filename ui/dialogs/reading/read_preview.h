#pragma once

#include <QStringList>
#include <QWidget>
#include <memory>
#include <optional>
#include <vector>

#include "core/formats/formats.h"
#include "ui/models/listing.h"
#include "ui/models/table_model.h"

class QLabel;
class QScrollArea;
class QTabWidget;

namespace tailscope {
struct PreparedImport;
}

namespace tailscope::ui {

class ContentOrEmpty;
class ExampleTable;
class FigureTable;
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

    QLabel* summary_;
    QLabel* warnings_;
    QLabel* error_;
    QScrollArea* messageArea_;
    QTabWidget* tabs_;
    ExampleTable* rows_;
    FigureTable* changes_;
    FigureTable* files_;
    ContentOrEmpty* content_ = nullptr;
};

}  // namespace tailscope::ui
