# tailscope_sources(TARGET FOLDER...)
# Adds the sources under the folders to TARGET. Neighbours in one folder are compiled together, so
# their private names must differ. 
function(tailscope_sources target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE source_patterns)
    list(TRANSFORM ARGN APPEND /*.h OUTPUT_VARIABLE header_patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_patterns})
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${header_patterns})
    target_sources(${target} PRIVATE ${sources} ${headers})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
        cmake_path(GET relative PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "in/${folder}" folder)
        list(APPEND folders ${folder})
        list(APPEND ${folder} ${source})
    endforeach()
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        list(LENGTH ${folder} count)
        math(EXPR batches "(${count} - 1) / ${TAILSCOPE_BATCH_SIZE} + 1")
        set(position 0)
        foreach(source IN LISTS ${folder})
            math(EXPR batch "${position} * ${batches} / ${count}")
            math(EXPR position "${position} + 1")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
        endforeach()
    endforeach()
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
