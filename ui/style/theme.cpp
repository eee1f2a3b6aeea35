#include "ui/style/theme.h"

#include <QApplication>
#include <QFile>
#include <QLayout>
#include <QPalette>
#include <QRegularExpression>
#include <QWidget>
#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "core/base/hash.h"
#include "core/data/domains.h"

namespace tailscope::ui {
namespace {

constexpr Colours light{
    .window = QColor(0xf3, 0xf5, 0xf9),
    .surface = QColor(0xff, 0xff, 0xff),
    .raised = QColor(0xff, 0xff, 0xff),
    .hover = QColor(0xee, 0xf1, 0xf7),
    .line = QColor(0xe3, 0xe7, 0xef),
    .strongLine = QColor(0xc9, 0xcf, 0xdc),
    .text = QColor(0x1b, 0x21, 0x33),
    .muted = QColor(0x5f, 0x69, 0x80),
    .accent = QColor(0x4f, 0x5b, 0xd5),
    .accentSoft = QColor(0xe8, 0xea, 0xfc),
    .button = QColor(0x4f, 0x5b, 0xd5),
    .onButton = QColor(0xff, 0xff, 0xff),
    .rail = QColor(0x17, 0x1c, 0x31),
    .railText = QColor(0xb4, 0xbc, 0xd4),
    .good = QColor(0x00, 0x7f, 0x5f),
    .bad = QColor(0xc2, 0x3b, 0x22),
    .badSoft = QColor(0xfd, 0xe8, 0xe4),
    .warning = QColor(0xa8, 0x65, 0x00),
    .warningSoft = QColor(0xfd, 0xf1, 0xd6),
};

constexpr Colours dark{
    .window = QColor(0x13, 0x17, 0x22),
    .surface = QColor(0x1c, 0x21, 0x30),
    .raised = QColor(0x41, 0x49, 0x62),
    .hover = QColor(0x26, 0x2c, 0x3e),
    .line = QColor(0x2b, 0x32, 0x45),
    .strongLine = QColor(0x41, 0x49, 0x62),
    .text = QColor(0xe8, 0xeb, 0xf4),
    .muted = QColor(0x9c, 0xa5, 0xbb),
    .accent = QColor(0x97, 0xa1, 0xff),
    .accentSoft = QColor(0x2c, 0x32, 0x5c),
    .button = QColor(0x55, 0x61, 0xdc),
    .onButton = QColor(0xff, 0xff, 0xff),
    .rail = QColor(0x0c, 0x0f, 0x19),
    .railText = QColor(0xb4, 0xbc, 0xd4),
    .good = QColor(0x4c, 0xd1, 0xa6),
    .bad = QColor(0xff, 0x8f, 0x78),
    .badSoft = QColor(0x47, 0x25, 0x25),
    .warning = QColor(0xf2, 0xb8, 0x4b),
    .warningSoft = QColor(0x40, 0x35, 0x1c),
};

/// Okabe and Ito's palette for colour-blind readers. Its lightest and darkest colours are toned
/// down, so that every colour is visible in both themes.
constexpr QRgb blue = 0x2b83c6;
constexpr QRgb green = 0x009e73;
constexpr QRgb vermilion = 0xe8710a;
constexpr QRgb pink = 0xcc79a7;
constexpr QRgb sky = 0x56b4e9;
constexpr QRgb yellow = 0xd9b310;
constexpr QRgb indigo = 0x7068d4;
constexpr QRgb red = 0xe0452b;
constexpr QRgb grey = 0x78839a;
constexpr std::array inks{indigo, yellow, sky, pink, green, vermilion, blue};

constexpr QRgb brown = 0x9a6a3c;
constexpr QRgb purple = 0xb04fd0;
constexpr QRgb cyan = 0x35c4d8;
constexpr QRgb wine = 0xa3305c;
constexpr QRgb navy = 0x44568f;
constexpr std::array runInks{indigo, yellow, cyan, brown, wine, purple, navy};

QPalette paletteOf(const Colours& theme) {
    QPalette palette(theme.surface, theme.window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.hover);
    palette.setColor(QPalette::Highlight, theme.button);
    palette.setColor(QPalette::HighlightedText, theme.onButton);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Accent, theme.accent);
    return palette;
}

/// Large fonts grow less than small ones, so that headings do not wrap.
int typeSize(int pixels) {
    const int extra = qApp->property("extraType").toInt();
    return pixels + (pixels <= 16 ? extra : extra * 3 / 4);
}

QString withTypeSizes(const QString& sheet) {
    QString sized;
    qsizetype done = 0;
    for (const auto& size : QRegularExpression(R"((?<=font-size: )\d+)").globalMatch(sheet)) {
        sized += sheet.mid(done, size.capturedStart() - done) +
                 QString::number(typeSize(size.captured().toInt()));
        done = size.capturedEnd();
    }
    return sized + sheet.mid(done);
}

QString styleSheetOf(const Colours& theme) {
    QFile file(":/theme.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"window", theme.window},     {"surface", theme.surface},
        {"raised", theme.raised},     {"hover", theme.hover},
        {"line", theme.line},         {"strongLine", theme.strongLine},
        {"text", theme.text},         {"muted", theme.muted},
        {"accent", theme.accent},     {"accentSoft", theme.accentSoft},
        {"button", theme.button},     {"rail", theme.rail},
        {"railText", theme.railText}, {"bad", theme.bad},
        {"badSoft", theme.badSoft},   {"warningSoft", theme.warningSoft}};
    for (const auto& [name, colour] : names) {
        sheet.replace(QString("@%1;").arg(name), colour.name() + ';');
    }
    return withTypeSizes(sheet);
}

}  // namespace

Theme currentTheme() {
    return QApplication::palette().color(QPalette::Window) == dark.window ? Theme::Dark
                                                                          : Theme::Light;
}

const Colours& colours() {
    return currentTheme() == Theme::Dark ? dark : light;
}

void applyTheme(Theme theme) {
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
    const Colours& chosen = theme == Theme::Dark ? dark : light;
    // Clear the style sheet first: replacing one restyles each widget once per ancestor, which is
    // slow.
    qApp->setStyleSheet({});
    if (QApplication::font() != textFont(14)) QApplication::setFont(textFont(14));
    QApplication::setPalette(paletteOf(chosen));
    qApp->setStyleSheet(styleSheetOf(chosen));
}

void setExtraType(int pixels) {
    if (qApp->property("extraType").toInt() == pixels) return;
    qApp->setProperty("extraType", pixels);
    applyTheme(currentTheme());
    // Hidden pages would otherwise keep the size hints of the previous font size.
    for (QWidget* widget : QApplication::allWidgets()) {
        widget->updateGeometry();
        for (QLayout* each : widget->findChildren<QLayout*>(Qt::FindDirectChildrenOnly)) {
            each->invalidate();
            for (QLayout* inner : each->findChildren<QLayout*>()) inner->invalidate();
        }
    }
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font("Ubuntu");
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(typeSize(pixels));
    font.setWeight(weight);
    return font;
}

QColor tint(const QColor& ink, double share) {
    const QColor& background = colours().surface;
    const auto blend = [share](int from, int to) { return qRound(from + share * (to - from)); };
    return {blend(background.red(), ink.red()), blend(background.green(), ink.green()),
            blend(background.blue(), ink.blue())};
}

QColor colourOf(Segment segment) {
    switch (segment) {
        case Segment::Head: return blue;
        case Segment::Body: return green;
        case Segment::Tail: return vermilion;
        case Segment::Original: return pink;
        case Segment::None: break;
    }
    return grey;
}

QColor colourOfMethod(std::string_view method, int variant) {
    constexpr std::array<std::string_view, runInks.size()> methods{
        "aggregate", "per-segment", "multihead", "dmg", "dmg++", "ot", "combined"};
    constexpr std::array shades{0.0F, 0.15F, -0.17F, 0.25F, -0.09F, 0.08F, -0.25F};
    // Parsers can reuse these colours, since they never share a chart with the other methods.
    if (method == "lstm") return colourOfMethod(methods[0], variant);
    if (method == "graph") return colourOfMethod(methods[1], variant);
    const auto* found = std::ranges::find(methods, method);
    const QColor ink = found == methods.end() ? grey : runInks[found - methods.begin()];
    if (variant == 0) return ink;
    return QColor::fromHslF(
        ink.hslHueF(), ink.hslSaturationF(),
        std::clamp(ink.lightnessF() + shades[variant % shades.size()], 0.1F, 0.9F));
}

QColor colourOfRun(std::size_t rank) {
    // Rounded to 8 bits, so that it equals the method's colour that looks the same.
    return QColor(runInks[rank % runInks.size()])
        .lighter(100 + 25 * static_cast<int>(rank / runInks.size() % 3))
        .rgb();
}

QColor colourOfRemedy(std::string_view remedy) {
    constexpr std::array<std::pair<std::string_view, QRgb>, 7> remedies{
        {{"none", indigo},
         {"recommended", wine},
         {"upsample", navy},
         {"upsample-adaptive", yellow},
         {"dro", cyan},
         {"dro-online", purple},
         {"no-dilution", brown}}};
    for (const auto& [name, ink] : remedies) {
        if (name == remedy) return ink;
    }
    return grey;
}

QColor colourOfRight() {
    return indigo;
}

QColor colourOfWrong() {
    return red;
}

QColor colourOf(const Domain& domain, std::size_t rank) {
    return domain.segment == Segment::None ? colourOfRank(rank) : colourOf(domain.segment);
}

QColor colourOfRank(std::size_t rank) {
    if (rank >= 2 * inks.size()) return {};
    const QColor ink = inks[rank % inks.size()];
    return rank < inks.size() ? ink : ink.darker(145);
}

QColor colourOfLabel(std::string_view label) {
    return inks[stableHash(label) % inks.size()];
}

}  // namespace tailscope::ui
