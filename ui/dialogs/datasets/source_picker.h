#pragma once

#include <QWidget>
#include <functional>
#include <map>

#include "core/workbench/datasets.h"

class QComboBox;
class QPushButton;

namespace tailscope::ui {

class OpenChoice;

/// A source of frequency on one line, with its file or its model if it has one.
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

/// A GPT-2 model's name, with the usual ones on offer.
OpenChoice* languageModelBox(const QString& name);

}  // namespace tailscope::ui
