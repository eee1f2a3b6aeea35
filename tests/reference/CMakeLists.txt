# NAME.cpp makes reference_NAME, which a script of this folder drives. See `./run reference`.
add_custom_target(reference_programs)

function(reference_program name)
    add_executable(reference_${name} ${name}.cpp)
    target_link_libraries(reference_${name} PRIVATE ${ARGN})
    add_dependencies(reference_programs reference_${name})
endfunction()

reference_program(cut tailscope_learn)
reference_program(fetch tailscope_hub)
reference_program(states tailscope_learn Torch::Torch)
