#include "ui/widgets/row_actions.h"

#include <QVariant>
#include <QWidget>

namespace tailscope::ui {

RowActions* RowActions::of(const QWidget* list) {
    return static_cast<RowActions*>(list->window()->property("rowActions").value<void*>());
}

void RowActions::serve(QWidget* window) {
    window->setProperty("rowActions", QVariant::fromValue(static_cast<void*>(this)));
}

}  // namespace tailscope::ui
