#include "ui/dialogs/help/command_palette.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QPushButton>
#include <QTabBar>
#include <QTimer>
#include <map>

#include "ui/widgets/label_picker.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

namespace {

struct PaletteCommands {
    QStringList names;
    std::map<QString, std::function<void()>> work;

    /// `run` is skipped if `owner` is gone by then.
    void add(const QString& name, QObject* owner, const std::function<void()>& run) {
        if (work.emplace(name,
                         [owner = QPointer(owner), run] {
                             if (owner) QTimer::singleShot(0, owner, run);
                         })
                .second)
            names << name;
    }
};

PaletteCommands commandsOf(const QMenuBar& menus, const QWidget& page) {
    PaletteCommands commands;
    for (QPushButton* each : page.findChildren<QPushButton*>()) {
        if (each->isVisible() && each->isEnabled() &&
            each->text().contains(QRegularExpression("\\p{L}{3}")))
            commands.add(each->text().replace("&&", "&"), each, [each] { each->click(); });
    }
    for (QTabBar* tabs : page.findChildren<QTabBar*>()) {
        for (int at = 0; tabs->isVisible() && at < tabs->count(); ++at) {
            if (tabs->isTabVisible(at))
                commands.add("Show: " + tabs->tabText(at), tabs,
                             [tabs, at] { tabs->setCurrentIndex(at); });
        }
    }
    for (const QAction* menu : menus.actions()) {
        for (QAction* action : menu->menu()->actions()) {
            if (action->isSeparator() || action->menu() != nullptr || !action->isEnabled() ||
                !action->isVisible())
                continue;
            const QString keys = action->shortcut().toString(QKeySequence::NativeText);
            commands.add(menu->text().remove('&') + ": " + action->text() +
                             (keys.isEmpty() ? "" : "   (" + keys + ')'),
                         action, [action] { action->trigger(); });
        }
    }
    return commands;
}

}  // namespace

void openCommandPalette(QWidget* window, const QMenuBar& menus, const QWidget& page) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Commands");
    const PaletteCommands commands = commandsOf(menus, page);
    auto* picker = new LabelPicker("Command", [dialog] { dialog->accept(); });
    picker->setPlaceholderText("Type a part of a command's name");
    picker->offer(commands.names);
    QObject::connect(dialog, &QDialog::accepted, picker, [picker, commands] {
        if (commands.work.contains(picker->text())) commands.work.at(picker->text())();
    });
    dialog->setLayout(padded(column({picker, spring}), 12, 12));
    dialog->setFixedSize(540, 322);
    dialog->open();
    picker->setFocus();
    picker->showMatches();
}

}  // namespace tailscope::ui
