#include "ui/dialogs/runs/model_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <array>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "ui/dialogs/files.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

std::string typedIn(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

std::vector<std::string> wordsTypedIn(const QLineEdit* field) {
    return transformed(QProcess::splitCommand(field->text()), &QString::toStdString);
}

QWidget* withBrowser(QLineEdit* field, QFileDialog::FileMode mode) {
    QPushButton* browse = iconButton("folder", "Choose…", [field, mode] {
        askWhatToOpen(field, field->accessibleName(), mode, {},
                      [field](const Paths& paths) { field->setText(textOfPath(paths[0])); });
    });
    QWidget* both = panel(row({{field, 1}, browse}, 4));
    both->setAccessibleName(field->accessibleName());
    both->setFocusProxy(field);
    return both;
}

}  // namespace

OwnModelForm::OwnModelForm(const std::filesystem::path& folder, const std::string& file,
                           std::function<void()> onChange)
    : folder_(folder),
      prompt_(new QPlainTextEdit(ModelDescription::defaultPrompt)),
      classifierRow_(withBrowser(classifier_, QFileDialog::Directory)),
      fileRow_(withBrowser(file_, QFileDialog::ExistingFile)) {
    prompt_->setAccessibleName("Prompt");
    prompt_->setToolTip("The nearest training rows follow it as turns, and then the utterance.");
    prompt_->setTabChangesFocus(true);
    prompt_->setFixedHeight(78);
    setRole(prompt_, "field");
    file_->setToolTip("It records these fields. Commands run in its folder.");
    addField(fields_, classifierRow_);
    for (QWidget* field :
         std::initializer_list<QWidget*>{predict_, train_, url_, model_, key_, prompt_})
        addField(fields_, field);
    addField(fields_, fileRow_);
    setLayout(column({fields_}));

    if (!file.empty()) kind_->setCurrentIndex(static_cast<int>(Kind::File));
    followKind();
    if (!file.empty()) file_->setText(qt(file));
    connect(kind_, &QComboBox::currentIndexChanged, this, [this, onChange] {
        followKind();
        onChange();
    });
    for (QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::textChanged, this, onChange);
    connect(prompt_, &QPlainTextEdit::textChanged, this, std::move(onChange));
}

OwnModelForm::Kind OwnModelForm::kind() const {
    return static_cast<Kind>(kind_->currentIndex());
}

void OwnModelForm::followKind() {
    fields_->setRowVisible(classifierRow_, kind() == Kind::Classifier);
    fields_->setRowVisible(fileRow_, kind() != Kind::Classifier);
    for (QWidget* field : {predict_, train_})
        fields_->setRowVisible(field, kind() == Kind::Program);
    for (QWidget* field : {url_, key_})
        fields_->setRowVisible(field, kind() == Kind::Rasa || kind() == Kind::Chat);
    fields_->setRowVisible(model_, kind() == Kind::Chat);
    fields_->setRowVisible(prompt_, kind() == Kind::Chat);
    url_->setPlaceholderText(kind() == Kind::Chat ? "http://localhost:8080/v1"
                                                  : "http://localhost:5005");
    constexpr std::array suggested{"", "my_model.yml", "rasa_server.yml", "chat_model.yml", ""};
    const std::string name = suggested.at(kind_->currentIndex());
    file_->setText(name.empty() ? QString() : textOfPath(folder_ / name));
}

NamedModel OwnModelForm::choice() const {
    const auto require = [](const QLineEdit* field) {
        if (typedIn(field).empty())
            throw InputError("Fill in " + field->accessibleName().toStdString() + '.');
        return typedIn(field);
    };
    if (kind() == Kind::Classifier) {
        if (isModelFile(require(classifier_)))
            throw InputError("That is a file. Name the classifier's folder.");
        return {typedIn(classifier_)};
    }
    const std::filesystem::path file = folder_ / require(file_);
    if (kind() == Kind::File) return {file, ModelDescription::read(file)};

    require(kind() == Kind::Program ? predict_ : url_);
    ModelDescription typed{.train = wordsTypedIn(train_), .predict = wordsTypedIn(predict_)};
    if (kind() != Kind::Program)
        typed = {.api = "rasa", .url = typedIn(url_), .keyVariable = typedIn(key_)};
    if (kind() == Kind::Chat) {
        typed.api = "openai";
        typed.model = require(model_);
        typed.prompt = prompt_->toPlainText().toStdString();
    }
    return {file, ModelDescription::parse(file, typed.toYaml()), true};
}

}  // namespace tailscope::ui
