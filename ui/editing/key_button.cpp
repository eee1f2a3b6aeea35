#include "ui/editing/key_button.h"

#include <QPainter>
#include <QStyleOptionButton>
#include <QStylePainter>
#include <utility>

#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

KeyButton::KeyButton(const QString& name, QChar letter, const QString& explanation,
                     std::function<void()> onClick)
    : QPushButton(QString(name).remove(u'…')), letter_(letter) {
    setRole(this, "keyed");
    setAccessibleName(name);
    setToolTip(QString("%1 (%2)").arg(explanation, letter));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QPushButton::clicked, this, std::move(onClick));
}

void KeyButton::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionButton option;
    initStyleOption(&option);
    option.text =
        fontMetrics().elidedText(option.text, Qt::ElideMiddle, width() - 38, Qt::TextShowMnemonic);
    QStylePainter(this).drawControl(QStyle::CE_PushButton, option);
    const QRectF cap(6, (height() - 19) / 2.0, 19, 19);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isEnabled() ? colours().accentSoft : colours().line);
    painter.drawRoundedRect(cap, 4, 4);
    painter.setPen(isEnabled() ? colours().accent : colours().muted);
    painter.setFont(textFont(12, QFont::Medium));
    painter.drawText(cap, Qt::AlignCenter, letter_);
}

}  // namespace tailscope::ui
