#pragma once

#include <QString>
#include <QWidget>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/support.h"
#include "ui/frame/main_window.h"

// Works the window as a person would: by what is in sight, found by its text or accessible name.

inline void PrintTo(const QString& text, std::ostream* out) {
    *out << '"' << text.toStdString() << '"';
}

namespace tailscope::test {

using Cells = std::vector<std::vector<std::string>>;

/// Runs the event loop until `holds`. Throws, naming `what`, if that never happens.
void waitUntil(const std::string& what, const std::function<bool()>& holds);

/// Waits for a visible widget of that class and name, in the modal dialog if one is open.
QWidget* findWidget(const QMetaObject& type, const QString& name);

template <typename Widget = QWidget>
Widget* find(const QString& name) {
    return static_cast<Widget*>(findWidget(Widget::staticMetaObject, name));
}

void click(const QString& button);
void type(const QString& field, const QString& text);
void choose(const QString& comboBox, const QString& item);
void clickTab(const QString& title);
void clickCell(const QString& table, int row, int column);

/// Picks an item from the menu that a button opens.
void pickFromMenu(QWidget* within, const QString& button, const QString& item);

/// Picks an item from the menu bar.
void pickCommand(const QWidget& window, const QString& item);
/// Keys go to whatever has the keyboard, so the window must keep that in the right place.
void press(const QString& letters);
void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
void enter(const QString& text);
/// Answers the file dialog.
void pickFile(const std::filesystem::path& path);

/// Whether a visible label has `text` in it.
bool shows(const QString& text);
void waitForText(const QString& text);

/// Waits until the table has rows. Hidden columns are left out.
Cells cellsOf(const QString& table);
std::vector<std::string> columnOf(const Cells& cells, std::size_t column);

/// A window on an empty workspace, with nothing remembered.
class WindowTest : public ::testing::Test {
protected:
    WindowTest();

    void openWindow();
    [[nodiscard]] std::filesystem::path workspacePath() const { return folder / "test.tailscope"; }

    /// Waits until no job is running and every view has its answer.
    void waitUntilIdle();

    void waitUntilAnswered();
    void openSample();
    void drop(const std::vector<std::filesystem::path>& paths);
    void importFile(std::string_view name, std::string_view bytes);

    /// Through the dialog, on the selected data set.
    void addPredictions(std::string_view name, std::string_view bytes);

    /// Presses Train, and does not wait.
    void train(int epochs);

    TemporaryFolder folder;
    std::unique_ptr<ui::MainWindow> window;
};

}  // namespace tailscope::test
