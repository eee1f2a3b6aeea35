#include "ui/widgets/explain.h"

#include <QWidget>
#include <utility>

namespace tailscope::ui {
namespace {

constexpr const char* listenerName = "explainer";

struct Listener : QObject {
    using QObject::QObject;

    std::function<void(const QString&)> explain;
};

const Listener* listenerOf(const QWidget* asker) {
    return dynamic_cast<Listener*>(
        asker->window()->findChild<QObject*>(listenerName, Qt::FindDirectChildrenOnly));
}

}  // namespace

void whenAskedToExplain(QWidget* window, std::function<void(const QString&)> explain) {
    auto* listener = new Listener(window);
    listener->setObjectName(listenerName);
    listener->explain = std::move(explain);
}

bool canExplain(const QWidget* asker) {
    return listenerOf(asker) != nullptr;
}

void askToExplain(const QWidget* asker, const QString& utterance) {
    const Listener* listener = listenerOf(asker);
    if (listener != nullptr && !utterance.isEmpty()) listener->explain(utterance);
}

}  // namespace tailscope::ui
