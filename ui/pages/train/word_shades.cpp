#include "ui/pages/train/word_shades.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr double inset = 4;
constexpr double gap = 2;

QFont figureFont() {
    return textFont(11, QFont::Medium);
}

QString describeEffect(const QString& word, const WordEffect& effect, const IntentGuess& best) {
    if (!effect.drop) return "Without “" + word + "”, nothing is left to read.";
    QString text = QString("Without “%1”, %2 goes from %3 to %4")
                       .arg(word, qt(best.intent), qt(percent(best.confidence)),
                            qt(percent(best.confidence - *effect.drop)));
    if (effect.intentWithout != best.intent) {
        text += ", and the answer becomes " + qt(effect.intentWithout);
    }
    return text + '.';
}

}  // namespace

WordShades::WordShades() {
    setAccessibleName("Words");
    setFixedHeight(32);
}

void WordShades::present(const std::string& text, const Explanation& explanation) {
    const IntentGuess& best = explanation.shading.reading.intents[0];
    const std::vector<Span> triggers = findTriggers(text, explanation.triggers);
    QStringList spoken;
    words_.clear();
    isRightToLeft_ = qt(text).isRightToLeft();
    for (const WordEffect& effect : explanation.shading.words) {
        Word& word = words_.emplace_back(qt(effect.span.of(text)));
        word.drop = effect.drop.value_or(0);
        if (const int change = qRound(-100 * word.drop); change != 0) {
            word.figure = QString::asprintf("%+d", change).replace('-', "−");
        }
        word.isTrigger = std::ranges::any_of(triggers, [&effect](Span trigger) {
            return trigger.begin <= effect.span.begin && effect.span.end <= trigger.end;
        });
        word.tooltip = describeEffect(word.text, effect, best) +
                       (word.isTrigger ? " It is one of that intent's triggers." : "");
        spoken << word.tooltip;
    }
    setAccessibleDescription(spoken.join('\n'));
    update();
}

QFont WordShades::wordFont() const {
    int pixels = 16;
    while (pixels > 11 && !words_.empty() &&
           !std::ranges::all_of(boxes(textFont(pixels)),
                                [this](const QRectF& box) { return isInside(box, 0); })) {
        --pixels;
    }
    return textFont(pixels);
}

std::vector<QRectF> WordShades::boxes(const QFont& font) const {
    const QFontMetricsF large(font);
    const QFontMetricsF small(figureFont());
    std::vector<QRectF> all;
    all.reserve(words_.size());
    for (const Word& word : words_) {
        const double figure =
            word.figure.isEmpty() ? 0 : small.horizontalAdvance(word.figure) + inset;
        all.emplace_back(all.empty() ? 0 : all.back().right() + gap, 2,
                         large.horizontalAdvance(word.text) + figure + 2 * inset, height() - 4);
    }
    // Words of the other direction keep their own order among themselves.
    const auto goesAgainst = [this](std::size_t at) {
        const QString& text = words_[at].text;
        return text.isRightToLeft() != isRightToLeft_ &&
               std::ranges::any_of(text, [](QChar each) { return each.isLetter(); });
    };
    for (std::size_t first = 0, end = 0; first < all.size(); first = std::max(end, first + 1)) {
        for (end = first; end < all.size() && goesAgainst(end);) ++end;
        if (end == first) continue;
        const double ends = all[first].left() + all[end - 1].right();
        for (std::size_t at = first; at < end; ++at) all[at].moveLeft(ends - all[at].right());
    }
    for (QRectF& box : all) {
        if (isRightToLeft_) box.moveLeft(width() - box.right());
    }
    return all;
}

bool WordShades::isInside(const QRectF& box, double margin) const {
    return isRightToLeft_ ? box.left() >= margin : box.right() <= width() - margin;
}

bool WordShades::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::vector<QRectF> places = boxes(wordFont());
    const auto under = std::ranges::find_if(
        places, [help](const QRectF& box) { return box.contains(help->pos()); });
    if (under == places.end()) {
        QToolTip::hideText();
    } else {
        QToolTip::showText(help->globalPos(), asRichText(words_[under - places.begin()].tooltip),
                           this, under->toRect());
    }
    return true;
}

void WordShades::paintEvent(QPaintEvent* /*event*/) {
    constexpr double roomForDots = 16;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFont font = wordFont();
    const std::vector<QRectF> places = boxes(font);
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const Word& word = words_[at];
        const QRectF& box = places[at];
        const QRectF inside = box.adjusted(inset, 0, -inset, 0);
        painter.setFont(font);
        painter.setPen(colours().text);
        if (!isInside(places.back(), 0) && !isInside(box, roomForDots)) {
            painter.drawText(
                rect(), Qt::AlignVCenter | (isRightToLeft_ ? Qt::AlignLeft : Qt::AlignRight), "…");
            break;
        }
        // The square root keeps a drop of a few points visible.
        const QColor shade = tint(word.drop > 0 ? colours().accent : colours().bad,
                                  0.55 * std::sqrt(std::abs(word.drop)));
        painter.setPen(Qt::NoPen);
        painter.setBrush(shade);
        painter.drawRoundedRect(box, 5, 5);
        if (word.isTrigger) {
            painter.fillRect(inside.adjusted(0, box.height() - 2, 0, 1), colours().warning);
        }
        painter.setPen(colours().text);
        painter.drawText(inside, Qt::AlignVCenter | Qt::TextDontClip, word.text);
        painter.setFont(figureFont());
        painter.drawText(inside.translated(0, 1), Qt::AlignVCenter | Qt::AlignRight, word.figure);
    }
}

}  // namespace tailscope::ui
