#include "ui/dialogs/confirm.h"

#include <QMessageBox>
#include <QPushButton>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

void confirm(QWidget* parent, const QString& title, const QString& question, const QString& action,
             std::function<void()> then) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    QPushButton* go = box->addButton(action, QMessageBox::DestructiveRole);
    setRole(go, "primary");
    box->setDefaultButton(box->addButton("Go back", QMessageBox::RejectRole));
    QObject::connect(go, &QPushButton::clicked, parent, std::move(then));
    box->open();
}

}  // namespace tailscope::ui
