#pragma once

#include <QTimer>
#include <functional>

#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/dialogs/reading/read_preview.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class ReadForm;

/// A dialog that previews files under a form of reading options. Nothing is stored before `submit`,
/// which is enabled only while the preview is up to date.
class ReadDialog : public JobDialog {
public:
    void setPaths(Paths paths);

protected:
    struct Wording {
        QString title;  ///< Also the submit button's text.
        QString introduction;
        QString wanted;  ///< Describes the expected files, until some are chosen.
    };
    using Reader = std::function<Preview(const Task&)>;

    /// With `ofPredictions`, only one file or folder can be chosen.
    ReadDialog(Shell& shell, QWidget* parent, const Wording& wording, bool ofPredictions);

    /// Returns the work that builds a preview from the form's current values. Its warnings are
    /// shown.
    virtual Reader reader() = 0;

    /// Called before new files are read.
    virtual void pathsChanged() = 0;
    virtual void previewed(const Preview& /*preview*/) {}

    /// Reads the files again after a short delay, which each call restarts.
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
    void present(const Preview& preview);
    void refuse(const QString& message, const std::vector<std::string>& columns);

    bool ofPredictions_;
    Paths paths_;
    Preview preview_;
    ReadForm* form_;
    PreviewPane* pane_ = new PreviewPane;
    QLabel* names_ = shortLabel({}, "heading");
    QPushButton* again_;
    QBoxLayout* side_ = nullptr;
    QTimer* pause_ = new QTimer(this);
    QTimer* ticker_ = new QTimer(this);
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
