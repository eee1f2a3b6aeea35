# A program outside the project. check.sh builds it against an installed Tailscope.
cmake_minimum_required(VERSION 3.28)
project(Outside LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Tailscope 0.1 REQUIRED)
add_executable(outside outside.cpp)
target_link_libraries(outside PRIVATE tailscope::core)
