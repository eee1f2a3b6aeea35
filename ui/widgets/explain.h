#pragma once

#include <QString>
#include <functional>

class QWidget;

// Lets any table send an utterance to the Train page's "Try a sentence" box, without depending on
// that page.

namespace tailscope::ui {

/// The item data role under which a cell returns its row's utterance, if there is one.
inline constexpr int utteranceRole = Qt::UserRole + 100;

inline constexpr const char* explainKeys = "Ctrl+E";

/// Registers `explain` to handle `askToExplain` from any widget in the window.
void whenAskedToExplain(QWidget* window, std::function<void(const QString&)> explain);

/// False inside a dialog, since that is a separate window with no handler.
bool canExplain(const QWidget* asker);

/// Does nothing for an empty utterance.
void askToExplain(const QWidget* asker, const QString& utterance);

}  // namespace tailscope::ui
