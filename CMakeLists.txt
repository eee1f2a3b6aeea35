cmake_minimum_required(VERSION 3.28)
project(Tailscope VERSION 0.2.0 LANGUAGES CXX)

option(TAILSCOPE_GUI "Build the window" ON)
option(TAILSCOPE_TESTS "Build the tests and benchmarks" ON)
# A batch of six recompiles in about 15 seconds.
set(TAILSCOPE_BATCH_SIZE 6 CACHE STRING "How many sources of one folder are compiled together")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initialisers leave out the members whose defaults are wanted.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow=local -Wnon-virtual-dtor
                    -Wno-missing-field-initializers -fno-semantic-interposition)
# `omp simd` only lets loops be vectorised; it brings in no OpenMP threads.
add_compile_options(-fopenmp-simd)
# GCC spends a tenth of its time collecting garbage, unless it may use this many kilobytes.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)
add_link_options(LINKER:--as-needed)
include_directories(${PROJECT_SOURCE_DIR})

include(cmake/targets.cmake)

# Every precompiled header starts with these.
set(TAILSCOPE_COMMON_HEADERS <algorithm> <chrono> <cmath> <filesystem> <fstream> <functional> <map>
    <numeric> <optional> <ranges> <set> <span> <sstream> <stop_token> <thread> <unordered_map>
    <unordered_set> <fmt/format.h>)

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
