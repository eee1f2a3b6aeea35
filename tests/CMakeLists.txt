find_package(GTest REQUIRED)
find_package(LibArchive REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the product's code, so they compile sooner and run as fast unoptimised.
add_compile_options(-O0)

tailscope_library(support PUBLIC tailscope_data GTest::gmock ${RAPIDCHECK_LIBRARY}
    PRIVATE LibArchive::LibArchive)
# In one source only, so that checkouts share the compiler's cache for the rest.
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
    "TAILSCOPE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TAILSCOPE_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")

# tailscope_tests(FOLDER libraries...): makes FOLDER_tests from the sources in FOLDER.
function(tailscope_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${folder}_tests PRIVATE tailscope_support ${ARGN})
    gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST
        DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

foreach(folder base text program data metrics formats parsing frequency signal review gate report hub
        store learn probing study)
    tailscope_tests(${folder} tailscope_${folder} GTest::gmock_main)
endforeach()

tailscope_tests(subwords tailscope_subwords GTest::gmock_main)
tailscope_tests(setup GTest::gmock_main)
target_link_libraries(parsing_tests PRIVATE tailscope_formats)
target_link_libraries(program_tests PRIVATE tailscope_formats)
target_link_libraries(store_tests PRIVATE tailscope::SQLiteCpp)
target_link_libraries(learn_tests PRIVATE tailscope_kernels tailscope_subwords Torch::Torch)
target_precompile_headers(learn_tests PRIVATE
    <ATen/ATen.h> <gmock/gmock.h> <core/base/format_once.h>)

tailscope_tests(cluster tailscope_cluster GTest::gmock_main)
tailscope_tests(cli tailscope_formats tailscope_store tailscope::SQLiteCpp GTest::gmock_main)
add_dependencies(cli_tests tailscope)

if(TAILSCOPE_GUI)
    include(ui/tests.cmake)
endif()
# install/check.sh builds it. This is only so that the linter knows its flags.
add_library(outside OBJECT EXCLUDE_FROM_ALL install/outside.cpp)
target_link_libraries(outside PRIVATE tailscope::core)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(reference)
