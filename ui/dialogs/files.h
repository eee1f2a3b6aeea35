#pragma once

#include <QFileDialog>
#include <QString>
#include <filesystem>
#include <functional>
#include <vector>

class QDropEvent;

namespace tailscope::ui {

using Paths = std::vector<std::filesystem::path>;

/// "a.csv, b.csv and 4 more", in the same form as an imported version's note.
QString namesOf(const Paths& paths);

/// The local files in a drag or drop event. Accepts the event if there are any.
Paths droppedFiles(QDropEvent& event);

// Both file dialogs return immediately, and call `onChosen` later unless the user cancels.

void askWhatToOpen(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                   const QString& filter, std::function<void(const Paths&)> onChosen);

/// The suggestion's extension is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    std::function<void(const std::filesystem::path&)> onChosen,
                    QFileDialog::Options options = {});

}  // namespace tailscope::ui
