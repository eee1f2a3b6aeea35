#include "ui/style/text.h"

#include <QDateTime>
#include <QFile>
#include <QRegularExpression>
#include <algorithm>

#include "core/base/points.h"
#include "core/base/wording.h"
#include "core/io/table/delimited.h"
#include "core/text/unicode.h"

namespace tailscope::ui {

QString qt(std::string_view text) {
    return QString::fromUtf8(text);
}

QString textOfPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

std::filesystem::path pathOfText(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QString asRichText(const QString& text) {
    if (text.isEmpty()) return {};
    // Qt wraps a rich-text tooltip into a narrow block, so allow wrapping only for long lines.
    const bool wraps =
        std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > 80; });
    return QString("<span style='white-space:%1'>%2</span>")
        .arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped().replace('\n', "<br>"));
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QString capitalised(QString text) {
    if (!text.isEmpty()) text[0] = text[0].toUpper();
    return text;
}

QString shortened(const QString& text, int longest) {
    return text.size() > longest ? text.left(longest - 1) + "…" : text;
}

QString localTime(std::string_view iso) {
    return QDateTime::fromString(qt(iso), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd HH:mm");
}

QString spreadsheetLine(const QStringList& cells, char separator) {
    std::string line;
    for (qsizetype at = 0; at < cells.size(); ++at) {
        if (at > 0) line += separator;
        const std::string cell = cells[at].toStdString();
        bool isNumber = false;
        cells[at].toDouble(&isNumber);
        // A negative number must not be escaped as a formula.
        if (isNumber && cell == trimmed(cell)) {
            line += cell;
        } else {
            appendCell(line, cell, separator);
        }
    }
    return qt(line + '\n');
}

QString points(double difference) {
    return qt(inPoints(difference));
}

QString describeSize(std::int64_t n, std::int64_t distinct) {
    return qt("n = " + withCommas(n) + ", " + withCommas(distinct) + " distinct");
}

QString titleOf(Segment segment, Split split) {
    const QString set = qt(nameOf(split)) + " set";
    if (segment == Segment::None) return "The whole " + set;
    if (segment == Segment::Original) return "The original " + set;
    return capitalised(qt(nameOf(segment))) + " of the " + set;
}

QString explain(Segment segment) {
    switch (segment) {
        case Segment::Head: return "The commonest utterances, a tenth of the traffic.";
        case Segment::Body: return "The traffic between the head and the tail.";
        case Segment::Tail: return "The rarest utterances, a tenth of the traffic.";
        case Segment::Original: return "The source's own test set, before it was resampled.";
        case Segment::None: break;
    }
    return "The whole split, without the original test set of a resampled corpus.";
}

QStringList qt(const std::vector<std::string>& texts) {
    QStringList all;
    for (const std::string& text : texts) all << qt(text);
    return all;
}

QString withoutCommands(const QString& message) {
    static const QRegularExpression betweenSentences(R"((?<=\.) (?=[A-Z`-]))");
    static const QRegularExpression advice(
        R"(^(Add|Choose|Give|If|Import|Leave|Name|Rename|Run|Use|Write|`tailscope) .*(--[a-z]{3}|`))");
    QStringList sentences = message.split(betweenSentences);
    // The first sentence names the cause, and may quote the user's text.
    const QString cause = sentences.takeFirst();
    sentences.removeIf([](const QString& sentence) { return sentence.contains(advice); });
    return (QStringList{cause} + sentences).join(' ');
}

}  // namespace tailscope::ui
