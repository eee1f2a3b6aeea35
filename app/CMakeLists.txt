find_package(CLI11 REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tailscope cli_main.cpp ${cli_sources})
target_link_libraries(tailscope PRIVATE tailscope::core CLI11::CLI11)
# CLI11's own code is compiled once, in cli/cli11.cpp. Nothing in this folder is hot.
target_compile_definitions(tailscope PRIVATE CLI11_COMPILE TAILSCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(tailscope PRIVATE -O0)
# Of a template's copies the linker keeps the first. The core comes first, so that it does not get
# this folder's unoptimised ones.
get_property(core_libraries DIRECTORY ${PROJECT_SOURCE_DIR}/core PROPERTY BUILDSYSTEM_TARGETS)
list(TRANSFORM core_libraries REPLACE .+ $<TARGET_FILE:\\0>)
target_link_options(tailscope PRIVATE
    LINKER:--whole-archive ${core_libraries} LINKER:--no-whole-archive)
target_precompile_headers(tailscope PRIVATE <CLI/CLI.hpp> <core/base/format_once.h> <nlohmann/json.hpp>)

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
