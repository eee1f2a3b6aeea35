#include "ui/dialogs/files.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

void ask(QFileDialog* dialog, std::function<void(const Paths&)> onChosen) {
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, onChosen = std::move(onChosen)] {
        Paths paths;
        for (const QString& file : dialog->selectedFiles()) paths.push_back(pathOfText(file));
        if (!paths.empty()) onChosen(paths);
    });
    dialog->resize(780, 500);
    dialog->open();
}

}  // namespace

QString namesOf(const Paths& paths) {
    std::vector<std::string> names;
    names.reserve(paths.size());
    for (const auto& path : paths) {
        names.push_back((path.has_filename() ? path : path.parent_path()).filename().string());
    }
    return qt(listed(names, "and", 3));
}

Paths droppedFiles(QDropEvent& event) {
    Paths paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) paths.push_back(pathOfText(url.toLocalFile()));
    }
    if (paths.empty()) return paths;
    // Never accept a move, since the file manager would then delete the user's files.
    event.setDropAction(Qt::CopyAction);
    event.accept();
    return paths;
}

void askWhatToOpen(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                   const QString& filter, std::function<void(const Paths&)> onChosen) {
    auto* dialog = new QFileDialog(parent->window(), title, {}, filter);
    dialog->setFileMode(mode);
    ask(dialog, std::move(onChosen));
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    std::function<void(const std::filesystem::path&)> onChosen,
                    QFileDialog::Options options) {
    auto* dialog = new QFileDialog(parent->window(), title);
    dialog->setOptions(options);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    ask(dialog, [onChosen = std::move(onChosen)](const Paths& paths) { onChosen(paths[0]); });
}

}  // namespace tailscope::ui
