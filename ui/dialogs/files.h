#pragma once

#include <QFileDialog>
#include <QString>
#include <filesystem>
#include <functional>
#include <vector>

class QDropEvent;

namespace tailscope::ui {

using Paths = std::vector<std::filesystem::path>;

/// "a.csv, b.csv and 4 more", as the note on an imported version has them.
QString namesOf(const Paths& paths);

/// The local files of a drag or a drop, which is accepted if there are any.
Paths droppedFiles(QDropEvent& event);

// These return at once, and call `onChosen` unless the user cancels.

void askWhatToOpen(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                   const QString& filter, std::function<void(const Paths&)> onChosen);

/// The suggestion's extension is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    std::function<void(const std::filesystem::path&)> onChosen,
                    QFileDialog::Options options = {});

}  // namespace tailscope::ui
