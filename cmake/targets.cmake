# tailscope_library(NAME [PUBLIC libraries] [PRIVATE libraries])
# Makes tailscope_NAME from the sources in the folder NAME.
function(tailscope_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(tailscope_${name} STATIC ${sources})
    set_target_properties(tailscope_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(tailscope_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/tailscope>)
    target_compile_features(tailscope_${name} INTERFACE cxx_std_20)
    target_link_libraries(tailscope_${name} ${ARGN})
endfunction()

# tailscope_embed(TARGET FUNCTION FILE)
# Compiles FILE into TARGET as `std::string_view tailscope::embedded::FUNCTION()`, so that the
# programs run from anywhere.
function(tailscope_embed target function file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace tailscope::embedded {
std::string_view @function@() {
    static const unsigned char bytes[] = {
#embed "@file@"
    };
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
]])
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES
        OBJECT_DEPENDS ${file} COMPILE_OPTIONS -std=c++26 SKIP_PRECOMPILE_HEADERS ON)
endfunction()
