find_package(CLI11 REQUIRED)

add_executable(tailscope cli_main.cpp)
tailscope_sources(tailscope cli)
target_link_libraries(tailscope PRIVATE tailscope::core CLI11::CLI11)
if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_subdirectory(lazy)
    target_link_libraries(tailscope PRIVATE tailscope_lazy)
    target_link_options(tailscope PRIVATE "LINKER:-rpath,$ORIGIN/../lib/tailscope")
endif()
# CLI11's own code is compiled once, in cli/cli11.cpp. Nothing in this folder is hot.
target_compile_definitions(tailscope PRIVATE CLI11_COMPILE TAILSCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(tailscope PRIVATE -O1)
target_precompile_headers(tailscope PRIVATE
    ${TAILSCOPE_COMMON_HEADERS} <CLI/CLI.hpp> <nlohmann/json.hpp>)

foreach(shell bash zsh fish)
    tailscope_embed(tailscope ${shell}Completion
        ${PROJECT_SOURCE_DIR}/packaging/completion/tailscope.${shell})
endforeach()

add_custom_target(programs DEPENDS tailscope)

if(TAILSCOPE_GUI)
    add_executable(tailscope-gui gui_main.cpp)
    target_link_libraries(tailscope-gui PRIVATE tailscope_ui)
    target_compile_definitions(tailscope-gui PRIVATE TAILSCOPE_VERSION="${PROJECT_VERSION}")
    add_dependencies(programs tailscope-gui)
endif()
