#pragma once

#include <functional>
#include <memory>

#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/dialogs/reading/read_preview.h"

class QBoxLayout;
class QTimer;

namespace tailscope::ui {

class ReadForm;

/// Files, a form on how to read them, and what they then hold. Nothing is stored before `submit`,
/// which can be reached only while the preview matches the form.
class ReadDialog : public JobDialog {
public:
    void setPaths(Paths paths);

protected:
    struct Wording {
        QString title;  ///< Also the button's.
        QString introduction;
        QString wanted;  ///< What files to choose, while there are none.
    };
    using Reader = std::function<Preview(const Task&)>;

    /// Predictions are one file or one folder.
    ReadDialog(Shell& shell, QWidget* parent, const Wording& wording, bool ofPredictions);

    /// The work of a preview of the form as it is now. What it tells `task.warn` is shown.
    virtual Reader reader() = 0;

    /// Before the new files are read.
    virtual void pathsChanged() = 0;
    virtual void previewed(const Preview& /*preview*/) {}

    /// Reads again, after a pause in which typing can go on.
    void reread();

    /// Puts a control under the form.
    void addBelowForm(QWidget* control);

    [[nodiscard]] const Paths& paths() const { return paths_; }
    [[nodiscard]] ReadForm& readForm() const { return *form_; }
    [[nodiscard]] const Preview& preview() const { return preview_; }

    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void choose(QFileDialog::FileMode mode);
    void read();
    void finishReading();

    bool ofPredictions_;
    Paths paths_;
    Preview preview_;
    ReadForm* form_;
    PreviewPane* pane_;
    QLabel* names_;
    QPushButton* again_;
    QBoxLayout* side_ = nullptr;
    QTimer* pause_;
    QTimer* ticker_;
    Requests* requests_;
};

}  // namespace tailscope::ui
