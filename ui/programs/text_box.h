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

TextMark tinted(Span span, const QColor& ground);
TextMark underlined(Span span, const QColor& ink, QTextCharFormat::UnderlineStyle style);

/// Plain text whose positions are the core's byte offsets, with marks laid over it.
class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    [[nodiscard]] std::string text() const;

Q_SIGNALS:
    /// The user has put the cursor there, with the mouse or a key.
    void pointedAt(std::size_t offset);

protected:
    /// Read-only, with a cursor that the keys move.
    explicit TextBox(const QString& name);

    /// Later marks lie over earlier ones.
    void setMarks(const std::vector<TextMark>& marks);

    /// Scrolls to it, unless the user is at work in this box.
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
