# The command line loads its large libraries at their first call, so that a command which needs none
# starts at once. The stubs come first on the link line, and the linker then drops the libraries.

# Only functions can be bound late, and this source uses LibTorch's data. So it is loaded late too,
# and brings LibTorch with it.
add_library(tailscope_torch MODULE ${PROJECT_SOURCE_DIR}/core/learn/nn/tensor/custom_gradient.cpp)
target_link_libraries(tailscope_torch PRIVATE Torch::Torch)
set_target_properties(tailscope_torch PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tailscope)
install(TARGETS tailscope_torch DESTINATION lib/tailscope COMPONENT cli)

include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)
set(libraries "libtailscope_torch.so|^_ZNK?(2at,3c10,5torch,9tailscope),^torch_|$<TARGET_FILE:tailscope_torch>|${TORCH_CPU_LIBRARY}")
foreach(entry "tailscope::duckdb ^duckdb_" "CURL::libcurl ^curl_" "LibArchive::LibArchive ^archive_"
              "tailscope::sentencepiece sentencepiece" "tailscope::protobuf ^_ZNK?6google")
    separate_arguments(entry)
    list(POP_FRONT entry target pattern)
    get_target_property(path ${target} LOCATION)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${path} OUTPUT_VARIABLE header COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE ".*SONAME +([^\n]+).*" "\\1" soname "${header}")
    list(APPEND libraries "${soname}|${pattern}|${path}")
endforeach()

set(callers tailscope_io tailscope_hub tailscope_learn)
list(TRANSFORM callers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(script ${PROJECT_SOURCE_DIR}/cmake/lazy_stubs.cmake)
add_custom_command(OUTPUT stubs.inc DEPENDS ${callers} tailscope_torch ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DARCHIVES=${archives}" "-DLIBRARIES=${libraries}"
        -DOUTPUT=stubs.inc -P ${script})

add_library(tailscope_lazy OBJECT bind.cpp stubs.S stubs.inc)
target_include_directories(tailscope_lazy PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(stubs.S PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-xassembler-with-cpp;-w"
    OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/stubs.inc)
