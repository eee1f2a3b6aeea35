#include "ui/widgets/open_choice.h"

#include <QLineEdit>
#include <QStyledItemDelegate>

#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

OpenChoice::OpenChoice(const QString& name, const QString& placeholder) {
    setAccessibleName(name);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);  // A completer would replace a new name with a similar old one.
    setItemDelegate(new QStyledItemDelegate(this));
    setMaxVisibleItems(16);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    lineEdit()->setAccessibleName(name + " text");
    setHint(placeholder);
}

void OpenChoice::offer(const std::vector<std::string>& choices) {
    QStringList items;
    QStringList present;
    for (const std::string& choice : choices) items << qt(choice);
    for (int at = 0; at < count(); ++at) present << itemText(at);
    if (items == present) return;
    const QSignalBlocker quiet(this);
    const QString text = currentText();
    clear();
    addItems(items);
    setCurrentIndex(findText(text));
    setEditText(text);
}

void OpenChoice::setHint(const QString& placeholder) {
    lineEdit()->setPlaceholderText(placeholder);
}

QComboBox* narrowBox(const QString& name, const QStringList& items) {
    QComboBox* box = comboBox(name, items);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

std::vector<std::string> commonEncodings() {
    return {"windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254",
            "windows-1255", "windows-1256", "windows-1257", "windows-1258", "windows-874",
            "macintosh",    "Shift_JIS",    "GB18030",      "Big5",         "EUC-KR",
            "UTF-16LE",     "UTF-16BE"};
}

}  // namespace tailscope::ui
