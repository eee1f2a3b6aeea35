#pragma once

#include <QPlainTextEdit>
#include <QTextCharFormat>
#include <string>
#include <vector>

#include "core/text/unicode.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

struct TextMark {
    Span span;
    QTextCharFormat format;
};

TextMark tinted(Span span, const QColor& background);
TextMark underlined(Span span, const QColor& ink, QTextCharFormat::UnderlineStyle style);

/// A plain-text box with highlighted spans. Positions are UTF-8 byte offsets, as in the core.
class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    [[nodiscard]] std::string text() const;

Q_SIGNALS:
    /// Emitted when the user moves the cursor with the mouse or a key.
    void pointedAt(std::size_t offset);

protected:
    /// The box is read-only, but the keyboard can move its cursor.
    explicit TextBox(const QString& name);

    /// Later marks are drawn over earlier ones.
    void setMarks(const std::vector<TextMark>& marks);

    /// Scrolls to `offset`, unless the box has the focus.
    void reveal(std::size_t offset);

    /// Sets the marks again; called when the theme changes.
    virtual void restyle() = 0;

    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void reportCursor();

    Theme theme_ = currentTheme();
};

}  // namespace tailscope::ui
