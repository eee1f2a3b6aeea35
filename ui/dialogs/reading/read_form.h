#pragma once

#include <QWidget>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/formats/formats.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The options for reading files. An empty field shows the detected value as its placeholder.
class ReadForm : public QWidget {
public:
    /// `onChange` is called on each edit.
    ReadForm(bool ofPredictions, const std::function<void()>& onChange);

    /// Adds an extra field above or below the reading options.
    void addAbove(QWidget* field);
    void addBelow(QWidget* field);
    void setFieldVisible(QWidget* field, bool visible);

    /// The split is left unset.
    [[nodiscard]] ReadOptions options() const;

    /// Fills in the format, the encoding and the text column.
    void preset(const ReadOptions& options);

    /// Shows the detected values. `sources` is empty for a log.
    void showFound(const std::vector<SourceReport>& sources);

    /// After a failed read, shows every field that might fix it.
    void showUnread(const std::vector<std::string>& columns);

private:
    /// `taken` has the columns that were found for each field.
    void offerColumns(const std::vector<std::string>& names,
                      std::map<std::string, std::vector<std::string>> taken);
    void showColumns(bool visible);

    QFormLayout* fields_ = form();
    QFormLayout* moreFields_ = form();
    QWidget* more_;
    QPushButton* showMore_;
    QComboBox* format_;
    OpenChoice* encoding_ = new OpenChoice("Encoding", "UTF-8");
    OpenChoice* part_ = new OpenChoice("Sheet or language");
    std::map<std::string, OpenChoice*> columns_;  ///< Keyed by field name.
    QLineEdit* labelMap_ = lineEdit("Label map", "old=new, or collapse");
    int above_ = 0;
};

/// Replaces the command-line flags in a message from the core with the form's field names.
QString withFieldNames(QString message);

}  // namespace tailscope::ui
