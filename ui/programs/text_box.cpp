#include "ui/programs/text_box.h"

#include <QKeyEvent>
#include <utility>

namespace tailscope::ui {
namespace {

int positionOf(std::string_view text, std::size_t offset) {
    return static_cast<int>(utf16Length(text.substr(0, offset)));
}

}  // namespace

TextMark tinted(Span span, const QColor& background) {
    TextMark mark{span};
    mark.format.setBackground(background);
    return mark;
}

TextMark underlined(Span span, const QColor& ink, QTextCharFormat::UnderlineStyle style) {
    TextMark mark{span};
    mark.format.setUnderlineColor(ink);
    mark.format.setUnderlineStyle(style);
    return mark;
}

TextBox::TextBox(const QString& name) {
    setAccessibleName(name);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
}

std::string TextBox::text() const {
    // toPlainText would turn a literal's no-break spaces into plain ones.
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

void TextBox::setMarks(const std::vector<TextMark>& marks) {
    const std::string whole = text();
    QList<QTextEdit::ExtraSelection> selections;
    selections.reserve(std::ssize(marks));
    for (const TextMark& mark : marks) {
        QTextCursor cursor(document());
        cursor.setPosition(positionOf(whole, mark.span.begin));
        cursor.setPosition(positionOf(whole, mark.span.end), QTextCursor::KeepAnchor);
        selections.append({cursor, mark.format});
    }
    setExtraSelections(selections);
}

void TextBox::reveal(std::size_t offset) {
    if (hasFocus()) return;
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(text(), offset));
    const bool isShown = viewport()->rect().contains(cursorRect(cursor));
    setTextCursor(cursor);
    if (!isShown) centerCursor();
}

void TextBox::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (std::exchange(theme_, currentTheme()) != currentTheme()) restyle();
}

void TextBox::keyPressEvent(QKeyEvent* event) {
    const int position = textCursor().position();
    const int length = document()->characterCount();
    QPlainTextEdit::keyPressEvent(event);
    if (textCursor().position() != position && document()->characterCount() == length)
        reportCursor();
}

void TextBox::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) reportCursor();
}

void TextBox::reportCursor() {
    if (textCursor().hasSelection()) return;
    const std::string whole = text();
    Q_EMIT pointedAt(byteOffsetOfUtf16(whole, textCursor().position()).value_or(whole.size()));
}

}  // namespace tailscope::ui
