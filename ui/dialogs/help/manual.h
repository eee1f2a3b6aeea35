#pragma once

#include <QString>

class QWidget;

namespace tailscope::ui {

/// Shows a page of the manual that is built into the program, such as "reference/glossary.md".
void openManual(QWidget* window, const QString& page);

void openAbout(QWidget* window);

}  // namespace tailscope::ui
