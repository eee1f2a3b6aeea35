#include "ui/widgets/fields.h"

#include <QComboBox>

#include "ui/widgets/open_choice.h"

namespace tailscope::ui {

QComboBox* choiceBox(const QString& name, const std::vector<Choice>& choices,
                     const std::string& chosen) {
    QComboBox* box = narrowBox(name);
    for (const Choice& choice : choices) {
        box->addItem(qt(choice.title), qt(choice.name));
        box->setItemData(box->count() - 1, asRichText(qt(choice.description)), Qt::ToolTipRole);
    }
    box->setCurrentIndex(box->findData(qt(chosen)));
    return box;
}

}  // namespace tailscope::ui
