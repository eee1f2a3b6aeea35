#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>
#include <string>

#include "core/workbench/models/adding.h"
#include "ui/widgets/parts.h"

class QPlainTextEdit;

namespace tailscope::ui {

/// The fields that say where a team's own model is.
class OwnModelForm : public QWidget {
public:
    /// New model files are suggested in `folder`.
    OwnModelForm(const std::filesystem::path& folder, const std::string& file,
                 std::function<void()> onChange);

    /// Throws InputError while the fields are incomplete or wrong.
    [[nodiscard]] NamedModel choice() const;

private:
    enum class Kind : std::uint8_t { Classifier, Program, Rasa, Chat, File };

    [[nodiscard]] Kind kind() const;
    void followKind();

    std::filesystem::path folder_;
    QComboBox* kind_ = comboBox("Kind", {"A Transformers classifier", "A program", "A Rasa server",
                                         "An OpenAI-compatible chat endpoint", "A model file"});
    QLineEdit* classifier_ = lineEdit("Folder or name", "A folder, or OWNER/MODEL");
    QLineEdit* predict_ = lineEdit("Predict command", "python3 my_model.py predict {model}");
    QLineEdit* train_ =
        lineEdit("Train command", "Optional: python3 my_model.py train {rows} {model}");
    QLineEdit* url_ = lineEdit("Address", "http://localhost:5005");
    QLineEdit* model_ = lineEdit("Model", "Its name on that server");
    QLineEdit* key_ = lineEdit("Key's variable", "Optional: MY_KEY, never the key itself");
    QPlainTextEdit* prompt_;
    QLineEdit* file_ = lineEdit("Model file", "my_model.yml");
    QWidget* classifierRow_;
    QWidget* fileRow_;
    QFormLayout* fields_ = form({kind_});
};

}  // namespace tailscope::ui
