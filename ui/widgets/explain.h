#pragma once

#include <QString>
#include <functional>

class QWidget;

// How any list of utterances reaches the box that shades their words, without knowing of it.

namespace tailscope::ui {

/// Under this role, a table's cell gives the utterance of its row, if it has one.
inline constexpr int utteranceRole = Qt::UserRole + 100;

inline constexpr const char* explainKeys = "Ctrl+E";

/// Makes `explain` answer for every widget in the window.
void whenAskedToExplain(QWidget* window, std::function<void(const QString&)> explain);

/// False in a dialog, which is a window of its own.
bool canExplain(const QWidget* asker);

/// Does nothing for an empty utterance.
void askToExplain(const QWidget* asker, const QString& utterance);

}  // namespace tailscope::ui
