find_package(Qt6 6.8 REQUIRED COMPONENTS Charts Svg Widgets)

# The threads need no widget, so the thread sanitizer builds them alone.
add_library(tailscope_jobs STATIC)
tailscope_sources(tailscope_jobs jobs)
target_link_libraries(tailscope_jobs PUBLIC tailscope_base Qt6::Core PRIVATE tailscope_store)
target_compile_definitions(tailscope_jobs PUBLIC QT_NO_KEYWORDS)

add_library(tailscope_ui STATIC)
tailscope_sources(tailscope_ui charts dialogs frame graph models pages programs style widgets)
target_link_libraries(tailscope_ui PUBLIC tailscope::core tailscope_jobs Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg)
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
