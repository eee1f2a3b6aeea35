#include "ui/widgets/wheel_guard.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>

namespace tailscope::ui {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::Wheel) return false;
        const bool isField = qobject_cast<QComboBox*>(target) != nullptr ||
                             qobject_cast<QAbstractSpinBox*>(target) != nullptr;
        if (isField) event->ignore();  // Propagates to the scroll area.
        return isField;
    }
};

}  // namespace

void guardFieldsFromTheWheel() {
    QCoreApplication* application = QCoreApplication::instance();
    application->installEventFilter(new WheelGuard(application));
}

}  // namespace tailscope::ui
