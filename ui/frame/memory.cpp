#include "ui/frame/memory.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QSettings>
#include <QStyleHints>

#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

/// Each entry lists a path, a data set's name, its version and a run's id.
QVariantList recentEntries() {
    return QSettings().value("recent").toList();
}

QVariantList recentEntriesWithout(const std::filesystem::path& workspace) {
    QVariantList entries = recentEntries();
    entries.removeIf([path = textOfPath(workspace)](const QVariant& entry) {
        return entry.toStringList().value(0) == path;
    });
    return entries;
}

}  // namespace

void rememberSelection(const std::filesystem::path& workspace, const DatasetRef& dataset,
                       const std::string& runId) {
    constexpr int most = 8;
    const QString path = textOfPath(workspace);
    QVariantList entries = recentEntriesWithout(workspace);
    entries.prepend(
        QStringList{path, qt(dataset.name), QString::number(dataset.version), qt(runId)});
    QSettings().setValue("recent", entries.mid(0, most));
}

std::pair<DatasetRef, std::string> lastSelection(const std::filesystem::path& workspace) {
    for (const QVariant& entry : recentEntries()) {
        const QStringList fields = entry.toStringList();
        if (fields.value(0) != textOfPath(workspace)) continue;
        return {{fields.value(1).toStdString(), fields.value(2).toInt()},
                fields.value(3).toStdString()};
    }
    return {};
}

std::vector<std::filesystem::path> recentWorkspaces(const std::filesystem::path& current) {
    std::vector<std::filesystem::path> paths;
    for (const QVariant& entry : recentEntries()) {
        const QString path = entry.toStringList().value(0);
        if (pathOfText(path) != current && QFileInfo::exists(path))
            paths.push_back(pathOfText(path));
    }
    return paths;
}

void forgetWorkspace(const std::filesystem::path& workspace) {
    QSettings().setValue("recent", recentEntriesWithout(workspace));
}

void rememberTheme(Theme theme) {
    QSettings().setValue("dark", theme == Theme::Dark);
}

Theme lastTheme() {
    const bool desktop = QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    return QSettings().value("dark", desktop).toBool() ? Theme::Dark : Theme::Light;
}

}  // namespace tailscope::ui
