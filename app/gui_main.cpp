#include <QApplication>
#include <QCommandLineParser>
#include <QEvent>
#include <QTimer>
#include <cstdio>
#include <filesystem>
#include <string>

#include "core/base/files.h"
#include "ui/frame/main_window.h"
#include "ui/style/text.h"

namespace {

class QuitAfterPaint : public QObject {
protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            QTimer::singleShot(0, this, [] {
                std::puts("painted");
                std::fflush(stdout);
                QApplication::exit();
            });
        }
        return false;
    }
};

std::filesystem::path chooseWorkspace(const QStringList& arguments) {
    if (!arguments.isEmpty()) return tailscope::ui::pathOfText(arguments.first());
    const std::string named = tailscope::environmentVariable("TAILSCOPE_WORKSPACE");
    return named.empty() ? "workspace.tailscope" : named;
}

}  // namespace

int main(int argc, char** argv) {
    // Handle --version before Qt looks for a display.
    if (argc == 2 && std::string(argv[1]) == "--version")
        return std::puts("tailscope-gui " TAILSCOPE_VERSION) < 0 ? 1 : 0;
    const QApplication application(argc, argv);
    tailscope::ui::prepareApplication();

    QCommandLineParser parser;
    parser.setApplicationDescription("See where an NLU model fails behind a good average.");
    parser.addHelpOption();
    QApplication::setApplicationVersion(TAILSCOPE_VERSION);
    QApplication::setDesktopFileName("tailscope");
    parser.addVersionOption();
    parser.addPositionalArgument(
        "WORKSPACE", "A .tailscope file. Default: $TAILSCOPE_WORKSPACE, or workspace.tailscope.",
        "[WORKSPACE]");
    const QCommandLineOption timing("quit-after-paint",
                                    "Print a line and quit once the window is drawn, to time it.");
    parser.addOption(timing);
    parser.process(application);
    const QStringList arguments = parser.positionalArguments();
    if (arguments.size() > 1 || arguments.contains(QString())) parser.showHelp(2);

    QuitAfterPaint quitter;
    tailscope::ui::MainWindow window(chooseWorkspace(arguments));
    if (parser.isSet(timing)) window.installEventFilter(&quitter);
    window.show();
    return QApplication::exec();
}
