#include <QApplication>

#include "tests/support/support.h"
#include "ui/frame/main_window.h"

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    const tailscope::test::TemporaryFolder home;
    const auto screen = home.write(
        "screen.json",
        R"({"screens": [{"name": "large", "x": 0, "y": 0, "width": 2560, "height": 1440}]})");
    qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" + screen.string());
    qputenv("XDG_CONFIG_HOME", home.path().string());
    // The models that the user has downloaded must make no difference.
    qputenv("HF_HUB_CACHE", (home / "hub").string());
    qputenv("HF_HUB_OFFLINE", "1");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    tailscope::ui::prepareApplication();
    return RUN_ALL_TESTS();
}
