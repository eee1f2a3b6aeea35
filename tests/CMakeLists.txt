find_package(GTest REQUIRED)
find_package(LibArchive REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the product's code, so they compile sooner and run as fast unoptimised.
add_compile_options(-O0)
# Programs can share a library's precompiled header only if they are compiled alike.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-fPIC)
set(test_headers ${TAILSCOPE_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp> <rapidcheck.h>)

add_library(tailscope_support STATIC)
tailscope_sources(tailscope_support support)
target_link_libraries(tailscope_support PUBLIC tailscope_data GTest::gmock ${RAPIDCHECK_LIBRARY}
    PRIVATE LibArchive::LibArchive)
target_precompile_headers(tailscope_support PRIVATE ${test_headers})
# In one source only, so that checkouts share the compiler's cache for the rest.
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
    "TAILSCOPE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TAILSCOPE_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")

# tailscope_tests(NAME FOLDERS folders... LIBRARIES libraries... [HEADERS headers...])
# Makes NAME_tests, whose tests CTest calls NAME.Suite.Test. HEADERS are precompiled too.
function(tailscope_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;HEADERS")
    add_executable(${name}_tests)
    tailscope_sources(${name}_tests ${arg_FOLDERS})
    set_target_properties(${name}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE tailscope_support ${arg_LIBRARIES})
    if(arg_HEADERS)
        target_precompile_headers(${name}_tests PRIVATE ${test_headers} ${arg_HEADERS})
    else()
        target_precompile_headers(${name}_tests REUSE_FROM tailscope_support)
    endif()
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
        DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# The quick tests: these need no LibTorch.
tailscope_tests(core
    FOLDERS core/base core/text core/io core/program core/data core/formats core/analysis
        core/present core/hub core/store
    LIBRARIES tailscope_present tailscope_hub tailscope_store tailscope::SQLiteCpp GTest::gmock_main)
tailscope_tests(learn FOLDERS core/learn core/workbench
    LIBRARIES tailscope::core Torch::Torch GTest::gmock_main HEADERS <ATen/ATen.h>)
tailscope_tests(cli FOLDERS app setup
    LIBRARIES tailscope_store tailscope::SQLiteCpp GTest::gmock_main)
add_dependencies(cli_tests tailscope)

if(TAILSCOPE_GUI)
    find_package(Qt6 REQUIRED COMPONENTS Test Widgets)
    tailscope_tests(jobs FOLDERS ui/jobs
        LIBRARIES tailscope_jobs tailscope::core Qt6::Test GTest::gmock_main)
    tailscope_tests(ui FOLDERS ui/window LIBRARIES tailscope_ui Qt6::Test
        HEADERS <QAbstractButton> <QApplication> <QComboBox> <QLabel> <QLineEdit> <QTableView> <QTest>)
    add_dependencies(ui_tests tailscope)

    add_executable(screenshots EXCLUDE_FROM_ALL
        screenshots/screenshots.cpp ui/window/driver.cpp ui/window/main.cpp)
    target_link_libraries(screenshots PRIVATE tailscope_support tailscope_ui Qt6::Test)
endif()

# install/check.sh builds it. This is only so that the linter knows its flags.
add_library(outside OBJECT EXCLUDE_FROM_ALL install/outside.cpp)
target_link_libraries(outside PRIVATE tailscope::core)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(reference)
