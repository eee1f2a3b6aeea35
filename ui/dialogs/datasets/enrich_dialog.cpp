#include "ui/dialogs/datasets/enrich_dialog.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <algorithm>
#include <map>

#include "core/base/wording.h"
#include "core/hub/catalog.h"
#include "core/workbench/datasets/outputs.h"
#include "ui/dialogs/datasets/enrich_preview.h"
#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/dialogs/datasets/source_picker.h"
#include "ui/dialogs/job_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// True if utterances repeat often, as in real traffic. Hand-written phrases rarely do.
bool looksLikeTraffic(const Profile& profile) {
    return std::ranges::any_of(profile.splits, [](const auto& split) {
        return 4 * split.second.total.examples > 5 * split.second.total.distinct;
    });
}

bool canResample(FrequencySource source) {
    return source != FrequencySource::Counts && source != FrequencySource::Log;
}

class EnrichDialog : public JobDialog {
public:
    EnrichDialog(Shell& shell, QWidget* parent)
        : JobDialog(shell, parent, "Make head, body and tail"),
          source_(shell.state().data()->dataset),
          preview_(new EnrichPreview(source_)) {
        QWidget* choices = panel(column({makeSources(), makeFields(), spring}, 12));
        choices->setFixedWidth(430);
        setContent(
            "The head is the commonest tenth of the traffic and the tail the rarest. Where "
            "should " +
                qt(source_->ref.name) + "'s frequencies come from?",
            row({choices, preview_}, 20), "Make segments");

        const bool isTraffic = looksLikeTraffic(shell.state().data()->profile);
        QAbstractButton* likely = sources_->button(
            static_cast<int>(isTraffic ? FrequencySource::Counts : FrequencySource::Words));
        likely->setChecked(true);
        likely->setFocus();
        resample_->setChecked(isResampledByDefault(*source_));
        connect(sources_, &QButtonGroup::idToggled, this, [this](int /*id*/, bool isOn) {
            if (isOn) followChoice();
        });
        connect(resample_, &QCheckBox::toggled, this, [this] { followChoice(); });
        encoding_->offer(commonEncodings());
        connect(encoding_, &QComboBox::activated, this, [this] { followChoice(); });
        connect(model_, &QComboBox::editTextChanged, this, [this] { followChoice(); });
        for (QLineEdit* field : {textColumn_, encoding_->lineEdit()}) {
            // Clicking a button keeps the focus in the field, so editingFinished may never come.
            connect(field, &QLineEdit::textEdited, this, [this] {
                if (!request().file.empty()) preview_->offer(request(), {});
            });
            connect(field, &QLineEdit::editingFinished, this, [this, field] {
                if (!field->isModified()) return;
                field->setModified(false);
                followChoice();
            });
        }
        showFields();
        if (isTraffic) {
            preview_->start(request());
        } else {
            // Opening a dialog should not start a download.
            preview_->offer(request(),
                            "The segments will show here before anything is stored. The word list "
                            "is downloaded the first time.");
        }
    }

protected:
    void submit() override {
        const EnrichRequest asked = request();
        if (hasFile(asked.source) && asked.file.empty()) {
            chooseFile();
            return;
        }
        const auto previewed = preview_->result();
        if (!previewed) preview_->offer(asked, {});
        start(shell().datasetJob("Make head, body and tail of " + qt(source_->ref.name),
                                 [asked, previewed](Workspace& workspace, const Task& task) {
                                     return previewed ? storeEnrichment(workspace, asked.name,
                                                                        *previewed, task)
                                                      : enrichDataset(workspace, asked, task);
                                 }));
    }

private:
    QLayout* makeSources() {
        const auto choice = [this](FrequencySource source, const QString& title,
                                   const QString& explanation) {
            auto* radio = new QRadioButton(title);
            sources_->addButton(radio, static_cast<int>(source));
            return explained(radio, explanation);
        };
        return column({choice(FrequencySource::Counts, "Its own counts",
                              "For real traffic. Repeated rows add up."),
                       choice(FrequencySource::Log, "A production log",
                              "Each row is as common as its text is in the log."),
                       choice(FrequencySource::Volumes, "Search volumes",
                              "Of the slot values: a table, or Keyword Planner's export."),
                       choice(FrequencySource::Words, "Word frequency, as a proxy",
                              "How common the slot values' words are in English."),
                       choice(FrequencySource::Perplexity, "Perplexity, as a proxy",
                              "How likely GPT-2 finds each utterance. The paper found it poor.")},
                      8);
    }

    QLayout* makeFields() {
        QPushButton* choose = button("Choose…", [this] { chooseFile(); });
        fileRow_ = panel(row({{file_, 1}, choose}));
        fileRow_->setAccessibleName("File");
        importLog_ = button(
            "Import the log as a data set, to label a sample…", [this] { importLog(); }, "link");
        listEntities_ =
            button("Write the entity list to paste there…", [this] { listEntities(); }, "link");
        resample_->setToolTip(
            asRichText("Draws utterances by that frequency, as the paper does, and keeps the "
                       "source's test set as “original”. Over half of the distinct "
                       "utterances are lost. When off, every row is kept and cut by rank."));
        for (QWidget* field :
             std::initializer_list<QWidget*>{fileRow_, model_, textColumn_, encoding_, name_})
            addField(fields_, field);
        return column({rule(), fields_, resample_, importLog_, listEntities_}, 8);
    }

    [[nodiscard]] EnrichRequest request() const {
        const auto source = static_cast<FrequencySource>(sources_->checkedId());
        return {.dataset = source_->ref,
                .name = name_->text().trimmed().toStdString(),
                .source = source,
                .resample = canResample(source) && resample_->isChecked(),
                .file = files_.contains(source) ? files_.at(source) : "",
                .options = {.encoding = encoding_->currentText().trimmed().toStdString(),
                            .textColumn = textColumn_->text().trimmed().toStdString()},
                .model = std::string(trimmed(model_->value()))};
    }

    void showFields() {
        const EnrichRequest now = request();
        fields_->setRowVisible(fileRow_, hasFile(now.source));
        fields_->setRowVisible(model_, now.source == FrequencySource::Perplexity);
        fields_->setRowVisible(textColumn_, now.source == FrequencySource::Log);
        fields_->setRowVisible(encoding_, hasFile(now.source));
        file_->setText(now.file.empty() ? "None yet" : textOfPath(now.file.filename()));
        importLog_->setVisible(now.source == FrequencySource::Log);
        listEntities_->setVisible(now.source == FrequencySource::Volumes);
        resample_->setVisible(canResample(now.source));
        // Resampling drops rows, so suggest a new data set instead of a new version.
        if (!name_->isModified())
            name_->setText(qt(source_->ref.name) + (now.resample == true ? "-traffic" : ""));
    }

    void followChoice() {
        showFields();
        const EnrichRequest now = request();
        if (now.source == FrequencySource::Perplexity) {
            preview_->offer(now,
                            "The model reads every utterance, which can take minutes, and is "
                            "downloaded the first time. To see how well it agrees with another "
                            "source, open Agreement on the Data page.");
        } else if (!hasFile(now.source) || !now.file.empty()) {
            preview_->start(now);
        } else if (now.source == FrequencySource::Log) {
            preview_->clear(
                "Choose a log: one utterance a line, a table or JSON Lines, gzipped or not. How "
                "well it matches will show here.");
        } else {
            preview_->clear(
                "Write the entity list, look it up in Keyword Planner, and choose its export. A "
                "table with the columns entity and volume also does.");
        }
    }

    void chooseFile(const std::function<void()>& then = {}) {
        const FrequencySource source = request().source;
        askWhatToOpen(this, source == FrequencySource::Log ? "Choose a log" : "Choose the volumes",
                      QFileDialog::ExistingFile, {}, [this, source, then](const Paths& paths) {
                          files_[source] = paths.front();
                          then ? then() : followChoice();
                      });
    }

    void importLog() {
        if (request().file.empty()) {
            chooseFile([this] { importLog(); });
            return;
        }
        reject();
        openLogImportDialog(shell(), parentWidget(), request().file, request().options);
    }

    void listEntities() {
        askWhereToSave(
            this, "Write the entity list", qt(source_->ref.name + "-entities.txt"),
            [this](const std::filesystem::path& path) {
                writer_->ask(
                    shell().state().path(),
                    [source = source_, path](Workspace& workspace, const Task& /*task*/) {
                        checkOutput(workspace, path);
                        return writeEntities(*source, path);
                    },
                    [this, path](std::int64_t written) {
                        preview_->clear(qt("Wrote " + counted(written, "entity", "entities") +
                                           " to " + path.filename().string() +
                                           ", the most used first. Paste them into Keyword "
                                           "Planner, and choose its export."));
                    });
            });
        connect(writer_, &Requests::failed, preview_, &EnrichPreview::clear, Qt::UniqueConnection);
    }

    DatasetPtr source_;
    EnrichPreview* preview_;
    std::map<FrequencySource, std::filesystem::path> files_;
    QButtonGroup* sources_ = new QButtonGroup(this);
    QFormLayout* fields_ = form();
    QLabel* file_ = shortLabel();
    QWidget* fileRow_ = nullptr;
    OpenChoice* model_ = languageModelBox("Model");
    QLineEdit* textColumn_ = lineEdit("Text column", "Found from the header");
    OpenChoice* encoding_ = new OpenChoice("Encoding", "UTF-8");
    QLineEdit* name_ = lineEdit("Save as");
    QCheckBox* resample_ = new QCheckBox("Resample into simulated traffic");
    QPushButton* importLog_ = nullptr;
    QPushButton* listEntities_ = nullptr;
    Requests* writer_ = new Requests(this);
};

}  // namespace

void openEnrichDialog(Shell& shell, QWidget* parent) {
    (new EnrichDialog(shell, parent))->open();
}

}  // namespace tailscope::ui
