#pragma once

#include <QComboBox>
#include <string>
#include <vector>

namespace tailscope::ui {

/// An editable combo box. It may be left empty.
class OpenChoice : public QComboBox {
public:
    explicit OpenChoice(const QString& name, const QString& placeholder = {});

    /// Replaces the items, and keeps the current text.
    void offer(const std::vector<std::string>& choices);
    void setHint(const QString& placeholder);

    [[nodiscard]] std::string value() const { return currentText().toStdString(); }
};

/// The usual encodings besides UTF-8, by the names that `ReadOptions::encoding` takes.
std::vector<std::string> commonEncodings();

/// A combo box that takes the width of its form, however long its items are.
QComboBox* narrowBox(const QString& name, const QStringList& items = {});

}  // namespace tailscope::ui
