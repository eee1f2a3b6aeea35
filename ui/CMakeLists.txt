set(QT_NO_PRIVATE_MODULE_WARNING ON)  # For style/zoom.cpp. The environment pins Qt.
find_package(Qt6 6.10 REQUIRED COMPONENTS Charts GuiPrivate Svg Widgets)

# The threads need no widget, so the thread sanitizer builds them alone.
add_library(tailscope_jobs STATIC)
tailscope_sources(tailscope_jobs jobs)
target_link_libraries(tailscope_jobs PUBLIC tailscope_base Qt6::Core PRIVATE tailscope_store)
target_compile_definitions(tailscope_jobs PUBLIC QT_NO_KEYWORDS)

add_library(tailscope_ui STATIC)
tailscope_sources(tailscope_ui charts dialogs editing frame graph models pages programs style widgets)
target_link_libraries(tailscope_ui PUBLIC tailscope::core tailscope_jobs Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::GuiPrivate Qt6::Svg)
set_source_files_properties(dialogs/help/manual.cpp PROPERTIES
    COMPILE_DEFINITIONS TAILSCOPE_VERSION="${PROJECT_VERSION}")
set_target_properties(tailscope_jobs tailscope_ui PROPERTIES AUTOMOC ON)

# The window spends its time in Qt and in the core, so -O1 costs nothing and compiles sooner.
target_compile_options(tailscope_ui PRIVATE $<IF:$<CONFIG:Sanitized>,-O0,-O1>)
target_precompile_headers(tailscope_ui PRIVATE ${TAILSCOPE_COMMON_HEADERS}
    <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDialog> <QFileDialog> <QFormLayout>
    <QHeaderView> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPushButton> <QSettings>
    <QSpinBox> <QStyledItemDelegate> <QTableView> <QTabWidget> <QTimer> <QToolButton>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/*.qss ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(tailscope_ui window PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${resources})

file(GLOB_RECURSE manual CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(tailscope_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual}
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
