#include "ui/style/label_fitter.h"

#include <QRegularExpression>
#include <algorithm>
#include <utility>

#include "ui/style/text.h"

namespace tailscope::ui {

namespace {

struct LabelWord {
    QString text;
    bool isTelling = false;  ///< Another label is the same up to this word, and differs in it.
    bool isDropped = false;
};

QString spell(const std::vector<LabelWord>& words) {
    QString text;
    for (const LabelWord& word : words) {
        if (!word.isDropped) {
            text += word.text;
        } else if (!text.endsWith(u'…')) {
            text += u'…';
        }
    }
    return text;
}

}  // namespace

LabelFitter::LabelFitter(QStringList labels) : sorted_(std::move(labels)) {
    sorted_.removeDuplicates();
    sorted_.sort();
}

LabelFitter::LabelFitter(const std::vector<std::string>& labels) : LabelFitter(qt(labels)) {}

qsizetype LabelFitter::countStartingWith(QStringView prefix) const {
    const auto startOf = [&prefix](const QString& label) {
        return QStringView(label).left(prefix.size());
    };
    return std::ssize(std::ranges::equal_range(sorted_, prefix, std::less(), startOf));
}

QString LabelFitter::fit(const QString& label, const QFontMetrics& metrics, int width) const {
    constexpr qsizetype longest = 300;
    QString plain = metrics.elidedText(label, Qt::ElideRight, width);
    if (plain == label || label.size() > longest ||
        countStartingWith(QStringView(label).left(std::max<qsizetype>(0, plain.size() - 1))) < 2)
        return plain;

    static const QRegularExpression word(
        R"((\p{Lu}?\p{Ll}{1,12}|\p{Lu}{1,12}|\p{N}+|\p{L}{1,4}|\X)[\s_./-]*)");
    std::vector<LabelWord> words;
    qsizetype alike = sorted_.size();
    for (const auto& match : word.globalMatch(label)) {
        const qsizetype left = countStartingWith(QStringView(label).left(match.capturedEnd()));
        words.push_back({match.captured(), left < std::exchange(alike, left)});
    }
    const auto fits = [&] { return metrics.horizontalAdvance(spell(words)) <= width; };
    // The label's end is the likeliest to mean something, so shared words go from its start.
    for (LabelWord& each : words) {
        if (!fits() && !each.isTelling) each.isDropped = true;
    }
    for (qsizetype letters = 8; letters > 1; --letters) {
        for (LabelWord& each : words) {
            if (!fits() && !each.isDropped && each.text.size() > letters + 1 &&
                !each.text[0].isDigit())
                each.text = each.text.left(letters) + u'…';
        }
    }
    return metrics.elidedText(spell(words), Qt::ElideMiddle, width);
}

}  // namespace tailscope::ui
