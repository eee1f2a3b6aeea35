#pragma once

#include <QWidget>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/formats/formats.h"

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;

namespace tailscope::ui {

class OpenChoice;

/// How to read some files. A field that is left alone shows what was found in them.
class ReadForm : public QWidget {
public:
    /// `onChange` is called on each edit.
    ReadForm(bool ofPredictions, const std::function<void()>& onChange);

    /// Adds a field of the dialog's own, above those on reading or below them.
    void addAbove(QWidget* field);
    void addBelow(QWidget* field);
    void setFieldVisible(QWidget* field, bool visible);

    /// Without a split.
    [[nodiscard]] ReadOptions options() const;

    /// Takes the format, the encoding and the text column.
    void preset(const ReadOptions& options);

    /// A log has no sources.
    void showFound(const std::vector<SourceReport>& sources);

    /// For files that could not be read: opens every field that might mend that.
    void showUnread();

private:
    void showColumns(bool visible);

    QFormLayout* fields_;
    QFormLayout* moreFields_;
    QWidget* more_;
    QPushButton* showMore_;
    QComboBox* format_;
    OpenChoice* encoding_;
    OpenChoice* part_;
    std::map<std::string, OpenChoice*> columns_;  ///< By field.
    QLineEdit* labelMap_;
    int above_ = 0;
};

/// The core's messages name flags of the command line; this names the form's fields instead.
QString withFieldNames(QString message);

}  // namespace tailscope::ui
