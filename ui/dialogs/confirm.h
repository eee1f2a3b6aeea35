#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace tailscope::ui {

/// Calls `then` if the user presses `action`. Enter goes back.
void confirm(QWidget* parent, const QString& title, const QString& question, const QString& action,
             std::function<void()> then);

}  // namespace tailscope::ui
