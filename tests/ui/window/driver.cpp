#include "tests/ui/window/driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "ui/style/text.h"

namespace tailscope::test {
namespace {

template <typename Widget>
Widget* waitForWidget(const QString& what, const std::function<bool(Widget*)>& matches) {
    Widget* found = nullptr;
    waitUntil("'" + what.toStdString() + "' is in sight", [&] {
        const QWidget* modal = QApplication::activeModalWidget();
        for (QWidget* widget : QApplication::allWidgets()) {
            found = qobject_cast<Widget*>(widget);
            if (found != nullptr && found->isVisible() && found->isEnabled() &&
                (modal == nullptr || found->window() == modal) && matches(found)) {
                return true;
            }
        }
        return false;
    });
    return found;
}

QWidget* focusedWidget() {
    QWidget* top = QApplication::activeModalWidget();
    for (QWidget* each : QApplication::topLevelWidgets()) {
        if (top == nullptr && each->isVisible() && each->inherits("QMainWindow")) top = each;
    }
    if (top == nullptr) throw std::runtime_error("No window is open");
    top->activateWindow();  // Shortcuts need that, and no window manager does it here.
    waitUntil("the window is active", [top] { return top->isActiveWindow(); });
    return top->focusWidget() != nullptr ? top->focusWidget() : top;
}

}  // namespace

void waitUntil(const std::string& what, const std::function<bool()>& holds) {
    // Long enough for training on a busy machine; it is a guard against hanging and no more.
#ifdef __SANITIZE_ADDRESS__
    constexpr std::chrono::minutes patience(20);
#else
    constexpr std::chrono::minutes patience(4);
#endif
    if (!QTest::qWaitFor(holds, patience)) {
        throw std::runtime_error("Gave up waiting until " + what);
    }
}

QWidget* findWidget(const QMetaObject& type, const QString& name) {
    return waitForWidget<QWidget>(name, [&](QWidget* widget) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const bool byText = button != nullptr && widget->accessibleName().isEmpty();
        return type.cast(widget) != nullptr &&
               (byText ? button->text() : widget->accessibleName()) == name;
    });
}

void click(const QString& button) {
    auto* found = find<QAbstractButton>(button);
    QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
}

void type(const QString& field, const QString& text) {
    QWidget* found = find(field);
    if (found->focusProxy() != nullptr) found = found->focusProxy();
    QTest::keyClick(found, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(found, text);
}

void choose(const QString& comboBox, const QString& item) {
    auto* box = find<QComboBox>(comboBox);
    const int wanted = box->findText(item, Qt::MatchStartsWith);
    if (wanted < 0) throw std::runtime_error("There is no item " + item.toStdString());
    while (box->currentIndex() != wanted) {
        QTest::keyClick(box, box->currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    }
}

void clickTab(const QString& title) {
    int at = 0;
    auto* bar = waitForWidget<QTabBar>(title, [&](QTabBar* each) {
        for (at = 0; at < each->count(); ++at) {
            if (each->tabText(at).startsWith(title)) return true;
        }
        return false;
    });
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(at).center());
}

void clickCell(const QString& table, int row, int column) {
    auto* view = find<QTableView>(table);
    const QModelIndex index = view->model()->index(row, column);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

void pickFromMenu(QWidget* within, const QString& button, const QString& item) {
    const auto* opener = waitForWidget<QPushButton>(button, [&](QPushButton* each) {
        return within->isAncestorOf(each) && each->accessibleName() == button;
    });
    for (QAction* action : opener->menu()->actions()) {
        if (action->text() != item) continue;
        action->trigger();
        return;
    }
    throw std::runtime_error("The menu has no " + item.toStdString());
}

void pickCommand(const QWidget& window, const QString& item) {
    for (QAction* action : window.actions()) {
        if (action->text() == item) return action->trigger();
    }
    throw std::runtime_error("No menu has " + item.toStdString());
}

void press(const QString& letters) {
    for (const QChar letter : letters) QTest::keyClicks(focusedWidget(), letter);
}

void press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(focusedWidget(), key, modifiers);
}

void enter(const QString& text) {
    press(text);
    press(Qt::Key_Return);
}

void pickFile(const std::filesystem::path& path) {
    auto* dialog = waitForWidget<QFileDialog>("a file dialog", [](QFileDialog*) { return true; });
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(ui::textOfPath(path));
    QTest::keyClick(name, Qt::Key_Return);
}

bool shows(const QString& text) {
    return std::ranges::any_of(QApplication::allWidgets(), [&text](QWidget* widget) {
        const auto* label = qobject_cast<QLabel*>(widget);
        return label != nullptr && label->isVisible() && label->text().contains(text);
    });
}

void waitForText(const QString& text) {
    waitUntil("the window says '" + text.toStdString() + "'", [&text] { return shows(text); });
}

Cells cellsOf(const QString& table) {
    const auto* view = find<QTableView>(table);
    const QAbstractItemModel& model = *view->model();
    waitUntil(table.toStdString() + " has rows", [&model] { return model.rowCount() > 0; });
    Cells cells(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            if (view->isColumnHidden(column)) continue;
            cells[row].push_back(model.index(row, column).data().toString().toStdString());
        }
    }
    return cells;
}

std::vector<std::string> columnOf(const Cells& cells, std::size_t column) {
    std::vector<std::string> values;
    for (const auto& row : cells) values.push_back(row.at(column));
    return values;
}

WindowTest::WindowTest() {
    QSettings().clear();
    openWindow();
}

void WindowTest::openWindow() {
    window.reset();
    window = std::make_unique<ui::MainWindow>(workspacePath());
    window->show();
    waitUntilIdle();
}

void WindowTest::waitUntilIdle() {
    // Some views are asked for only when the decisions before them are saved.
    const auto isSaved = std::make_shared<bool>();
    const auto settle = [&] {
        *isSaved = false;
        window->shell().decisions().whenSaved([isSaved] { *isSaved = true; });
        waitUntil("the decisions are saved", [&isSaved] { return *isSaved; });
    };
    settle();
    waitUntilAnswered();
    settle();
    waitUntilAnswered();
}

void WindowTest::waitUntilAnswered() {
    waitUntil("the window is idle", [this] {
        return !window->shell().isBusy() && !window->shell().state().isLoading() &&
               std::ranges::none_of(window->findChildren<ui::Requests*>(),
                                    &ui::Requests::isPending);
    });
}

void WindowTest::openSample() {
    click("Open the sample");
    waitUntilIdle();
}

void WindowTest::drop(const std::vector<std::filesystem::path>& paths) {
    QList<QUrl> urls;
    for (const auto& path : paths) urls << QUrl::fromLocalFile(ui::textOfPath(path));
    QMimeData files;
    files.setUrls(urls);
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release({400, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &enter);
    QApplication::sendEvent(window.get(), &release);
}

void WindowTest::importFile(std::string_view name, std::string_view bytes) {
    drop({folder.write(name, bytes)});
    click("Import");
    waitUntilIdle();
}

void WindowTest::addPredictions(std::string_view name, std::string_view bytes) {
    pickCommand(*window, "Add predictions…");
    click("Choose a file…");
    pickFile(folder.write(name, bytes));
    click("Add predictions");
    waitUntilIdle();
}

void WindowTest::train(int epochs) {
    click("Train page");
    if (!find<QAbstractButton>("Advanced")->isChecked()) click("Advanced");
    type("Epochs", QString::number(epochs));
    click("Train");
}

}  // namespace tailscope::test
