find_package(Qt6 6.8 REQUIRED COMPONENTS Charts Svg Widgets)

# The threads need no widget, so the thread sanitizer builds them alone.
tailscope_library(jobs PUBLIC tailscope_base Qt6::Core PRIVATE tailscope_store)
set_target_properties(tailscope_jobs PROPERTIES AUTOMOC ON)
target_compile_definitions(tailscope_jobs PUBLIC QT_NO_KEYWORDS)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX /ui/jobs/[^/]+$)
add_library(tailscope_ui STATIC ${sources})
set_target_properties(tailscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(tailscope_ui PUBLIC tailscope::core tailscope_jobs Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg)

# The window spends its time in Qt and in the core, so -O1 costs nothing and compiles sooner.
target_compile_options(tailscope_ui PRIVATE $<IF:$<CONFIG:Sanitized>,-O0,-O1>)
target_precompile_headers(tailscope_ui PRIVATE
    <algorithm> <filesystem> <core/base/format_once.h> <functional> <map> <set> <stop_token> <thread>
    <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QHeaderView> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPushButton> <QSettings> <QStyledItemDelegate> <QTableView>
    <QTimer>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/*.qss ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(tailscope_ui window PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${resources})
