#include "ui/pages/review/decisions/share_dialog.h"

#include <QFormLayout>
#include <QSpinBox>
#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/analysis/review/sheet.h"
#include "core/base/wording.h"
#include "core/workbench/datasets/outputs.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

void writeParts(Workspace& workspace, const Queue& queue, const std::filesystem::path& path,
                int parts) {
    Paths files;
    for (int number = 1; number <= parts; ++number) {
        files.push_back(parts == 1 ? path
                                   : path.parent_path() /
                                         fmt::format("{}-{}-of-{}{}", path.stem().string(), number,
                                                     parts, path.extension().string()));
        checkOutput(workspace, files.back());
    }
    for (int number = 1; number <= parts; ++number)
        writeSheet(files[number - 1], queue.dataset(), queue.items, {number, parts});
}

class ShareDialog : public JobDialog {
public:
    ShareDialog(Shell& shell, QWidget* parent, QueuePtr queue)
        : JobDialog(shell, parent, "Share this queue"), queue_(std::move(queue)) {
        parts_->setAccessibleName("Reviewers");
        parts_->setRange(1, static_cast<int>(std::clamp<std::size_t>(queue_->items.size(), 1, 99)));
        QFormLayout* fields = form({parts_});
        setContent(qt("Deals " + counted(std::ssize(queue_->items), "open row") +
                      " out to one CSV sheet for each reviewer. " + howToFillIn(queue_->dataset()) +
                      " Then choose “Apply filled-in sheets”."),
                   fields, "Save as…");
    }

protected:
    void submit() override {
        askWhereToSave(this, "Share this queue", qt(queue_->dataset().ref.name + "-review.csv"),
                       [this](const std::filesystem::path& path) {
                           start({.title = qt("Write " + counted(parts_->value(), "review sheet")),
                                  .work = [queue = queue_, path, parts = parts_->value()](
                                              Workspace& workspace, const Task& /*task*/) {
                                      writeParts(workspace, *queue, path, parts);
                                      return Continuation();
                                  }});
                       });
    }

private:
    QueuePtr queue_;
    QSpinBox* parts_ = new QSpinBox;
};

}  // namespace

void openShareDialog(Shell& shell, QWidget* parent, QueuePtr queue) {
    (new ShareDialog(shell, parent, std::move(queue)))->open();
}

}  // namespace tailscope::ui
