cmake_minimum_required(VERSION 3.28)
project(Tailscope VERSION 0.2.0 LANGUAGES CXX)

option(TAILSCOPE_GUI "Build the window" ON)
option(TAILSCOPE_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initialisers leave out the members whose defaults are wanted.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow=local -Wnon-virtual-dtor
                    -Wno-missing-field-initializers -fno-semantic-interposition)
add_link_options(LINKER:--as-needed)
# A precompiled header must come first, so each of those names this header itself.
set(precompiles $<BOOL:$<TARGET_PROPERTY:PRECOMPILE_HEADERS>>)
add_compile_options($<$<NOT:${precompiles}>:-includecore/base/format_once.h>)
include_directories(${PROJECT_SOURCE_DIR})

include(cmake/targets.cmake)

add_subdirectory(core)
if(TAILSCOPE_GUI)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
include(cmake/install.cmake)
if(TAILSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
