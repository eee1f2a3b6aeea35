#include "ui/dialogs/datasets/source_picker.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/workbench/datasets/frequencies.h"
#include "ui/dialogs/files.h"
#include "ui/style/text.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

bool hasFile(FrequencySource source) {
    return source == FrequencySource::Log || source == FrequencySource::Volumes;
}

OpenChoice* languageModelBox(const QString& name) {
    auto* box = new OpenChoice(name, "A GPT-2 model");
    box->offer({languageModels.begin(), languageModels.end()});
    box->setCurrentIndex(0);
    box->setToolTip(
        asRichText("A GPT-2 model's name on Hugging Face, or its folder. The first "
                   "use downloads it, which is about 350 MB or more."));
    return box;
}

SourcePicker::SourcePicker(const QString& name, FrequencySource chosen)
    : source_(comboBox("Source " + name)),
      file_(button({}, [this] { chooseFile(); })),
      model_(languageModelBox("Model of " + name)) {
    for (const auto& [title, source] : {std::pair("Its own counts", FrequencySource::Counts),
                                        std::pair("A production log", FrequencySource::Log),
                                        std::pair("Search volumes", FrequencySource::Volumes),
                                        std::pair("Word frequency", FrequencySource::Words),
                                        std::pair("Perplexity", FrequencySource::Perplexity)}) {
        source_->addItem(title, static_cast<int>(source));
    }
    source_->setCurrentIndex(source_->findData(static_cast<int>(chosen)));
    file_->setAccessibleName("File of " + name);
    model_->setFixedWidth(190);
    setLayout(row({label(name, "strong"), source_, file_, model_}, 8));
    connect(source_, &QComboBox::currentIndexChanged, this, [this] { showFields(); });
    showFields();
}

EnrichRequest SourcePicker::request() const {
    const auto source = static_cast<FrequencySource>(source_->currentData().toInt());
    return {.source = source,
            .file = files_.contains(source) ? files_.at(source) : "",
            .model = std::string(trimmed(model_->value()))};
}

bool SourcePicker::lacksFile() const {
    return hasFile(request().source) && request().file.empty();
}

void SourcePicker::chooseFile(const std::function<void()>& then) {
    const FrequencySource source = request().source;
    askWhatToOpen(this, source == FrequencySource::Log ? "Choose a log" : "Choose the volumes",
                  QFileDialog::ExistingFile, {}, [this, source, then](const Paths& paths) {
                      files_[source] = paths.front();
                      showFields();
                      if (then) then();
                  });
}

void SourcePicker::showFields() {
    const EnrichRequest now = request();
    const QString name = now.file.empty() ? "Choose…" : textOfPath(now.file.filename());
    file_->setText(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, 150)));
    file_->setVisible(hasFile(now.source));
    model_->setVisible(now.source == FrequencySource::Perplexity);
}

}  // namespace tailscope::ui
