find_package(Qt6 REQUIRED COMPONENTS Test Widgets)

tailscope_tests(jobs tailscope_jobs tailscope::core Qt6::Test GTest::gmock_main)

tailscope_tests(ui tailscope_ui Qt6::Test)
add_dependencies(ui_tests tailscope)
target_precompile_headers(ui_tests PRIVATE
    <gmock/gmock.h> <QAbstractButton> <QApplication> <QComboBox> <QLabel> <QLineEdit> <QTableView>
    <QTest> <core/base/format_once.h>)
