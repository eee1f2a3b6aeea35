#include "ui/graph/program_colours.h"

#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

QColor themed(QRgb light, QRgb dark) {
    return currentTheme() == Theme::Dark ? dark : light;
}

}  // namespace

QColor colourOf(TokenRole role) {
    switch (role) {
        case TokenRole::Function: return colours().text;
        case TokenRole::Literal: return colours().good;
        case TokenRole::Variable: return colours().accent;
        case TokenRole::Type: return themed(0x2f6f85, 0x86bccd);
        case TokenRole::ArgumentName: break;
    }
    return colours().muted;
}

QColor colourOf(MistakeKind kind) {
    switch (kind) {
        case MistakeKind::MissingArgument: return themed(0x0072b2, 0x56b4e9);
        case MistakeKind::ExtraArgument: return themed(0xa8407f, 0xe79bc6);
        case MistakeKind::WrongOrder:
        case MistakeKind::WrongType:
        case MistakeKind::WrongSharing: return colours().warning;
        case MistakeKind::WrongFunction:
        case MistakeKind::WrongLiteral:
        case MistakeKind::Malformed: break;
    }
    return colours().bad;
}

QString signOf(MistakeKind kind) {
    switch (kind) {
        case MistakeKind::WrongFunction:
        case MistakeKind::WrongLiteral: return "≠";
        case MistakeKind::MissingArgument: return "−";
        case MistakeKind::ExtraArgument: return "+";
        case MistakeKind::WrongOrder: return "#";
        case MistakeKind::WrongType: return "T";
        case MistakeKind::WrongSharing: return "x";
        case MistakeKind::Malformed: break;
    }
    return "!";
}

QColor colourOfFound() {
    return themed(0xffe566, 0x6b5a0e);
}

}  // namespace tailscope::ui
