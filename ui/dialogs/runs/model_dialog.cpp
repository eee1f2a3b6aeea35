#include "ui/dialogs/runs/model_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/wording.h"
#include "core/workbench/models/adding.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/dialogs/runs/model_form.h"
#include "ui/frame/shell.h"
#include "ui/jobs/requests.h"
#include "ui/style/text.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

class ModelDialog : public JobDialog {
public:
    ModelDialog(Shell& shell, QWidget* parent, const std::string& file)
        : JobDialog(shell, parent, "Add a model"),
          dataset_(shell.state().data()->dataset),
          form_(new OwnModelForm(std::filesystem::absolute(shell.state().path()).parent_path(),
                                 file, [this] { follow(); })),
          try_(button("Try it", [this] { tryOut(); })) {
        const Rows training = dataset_->rowsOf(Split::Train);
        if (!training.empty()) sentence_->setText(qt(dataset_->examples[training.front()].text));
        try_->setAutoDefault(false);
        setContent("Asks your own model about " + qt(dataset_->ref.toString()) +
                       ", and keeps it as a run that you can try, explain and compare.",
                   column({form_, row({{sentence_, 1}, try_}, 8), answer_, plan_}), "Score it");
        connect(trials_, &Requests::failed, this, [this](const QString& message) {
            setTextOrHide(answer_, {});
            showError(message);
        });
        follow();
    }

protected:
    void submit() override {
        if (!model_) return;
        start({.title = "Add " + qt(std::filesystem::path(model_->name).filename().string()),
               .work = [&frame = shell(), model = *model_, dataset = dataset_](Workspace& workspace,
                                                                               const Task& task) {
                   return [&frame, run = addOwnModel(workspace, model, dataset, task)] {
                       frame.state().select(run.dataset, run.id);
                       Q_EMIT frame.pageWanted("Segments");
                   };
               }});
    }

private:
    void follow() {
        trials_->cancel();
        setTextOrHide(answer_, {});
        showError({});
        model_.reset();
        try {
            model_ = form_->choice();
            plan_->setText(qt(describePlan(*model_, *dataset_)));
        } catch (const InputError& problem) {
            plan_->setText(problem.what());
        }
        setAction(model_ && model_->trains() ? "Train it" : "Score it");
        QWidget* typing = focusWidget();
        setReady(model_.has_value());
        if (typing != nullptr) typing->setFocus();
        try_->setEnabled(model_.has_value());
    }

    void tryOut() {
        const std::string text = sentence_->text().trimmed().toStdString();
        if (!model_ || text.empty()) return;
        showError({});
        setTextOrHide(answer_, model_->trains() ? "Training it first…" : "Asking…");
        trials_->ask([model = *model_, dataset = dataset_,
                      text](const Task& task) { return tryOwnModel(model, dataset, text, task); },
                     [this, text](const Reading& reading) {
                         QStringList parts{reading.intent.empty() && reading.hasIntent
                                               ? "No answer"
                                               : qt(reading.intent)};
                         if (reading.hasConfidence)
                             parts << qt(percent(reading.intents[0].confidence) + " sure");
                         if (!reading.slots.empty()) parts << markedText(text, reading.slots);
                         parts << QString::number(1000 * reading.seconds, 'f', 0) + " ms";
                         parts.removeAll("");
                         setTextOrHide(answer_, parts.join("  ·  "));
                     });
    }

    DatasetPtr dataset_;
    OwnModelForm* form_;
    QLineEdit* sentence_ = lineEdit("Sentence to try", "Type what someone might say");
    QPushButton* try_;
    QLabel* answer_ = paragraph({}, "strong", "Answer");
    QLabel* plan_ = paragraph({}, "muted", "What will happen");
    Requests* trials_ = new Requests(this);
    std::optional<NamedModel> model_;
};

}  // namespace

void openModelDialog(Shell& shell, QWidget* parent, const std::string& file) {
    if (!shell.state().data()) {
        Q_EMIT shell.problemFound(
            "A model is scored against labelled data. Import your test set first.");
        return;
    }
    (new ModelDialog(shell, parent, file))->open();
}

}  // namespace tailscope::ui
