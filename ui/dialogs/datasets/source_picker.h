#pragma once

#include <QWidget>
#include <functional>
#include <map>

#include "core/workbench/datasets.h"

class QComboBox;
class QPushButton;

namespace tailscope::ui {

class OpenChoice;

/// A one-line selector for a source of frequencies, with its file or model if it needs one.
class SourcePicker : public QWidget {
public:
    SourcePicker(const QString& name, FrequencySource chosen);

    [[nodiscard]] EnrichRequest request() const;
    [[nodiscard]] bool lacksFile() const;
    void chooseFile(const std::function<void()>& then = {});

private:
    void showFields();

    QComboBox* source_;
    QPushButton* file_;
    OpenChoice* model_;
    std::map<FrequencySource, std::filesystem::path> files_;
};

bool hasFile(FrequencySource source);

/// A field for a GPT-2 model's name, which lists the common ones.
OpenChoice* languageModelBox(const QString& name);

}  // namespace tailscope::ui
