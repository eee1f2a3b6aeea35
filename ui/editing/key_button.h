#pragma once

#include <QPushButton>
#include <functional>

namespace tailscope::ui {

/// A button that displays its shortcut letter. Its owner handles the key press.
class KeyButton : public QPushButton {
public:
    KeyButton(const QString& name, QChar letter, const QString& explanation,
              std::function<void()> onClick);

    [[nodiscard]] QChar letter() const { return letter_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QChar letter_;
};

}  // namespace tailscope::ui
