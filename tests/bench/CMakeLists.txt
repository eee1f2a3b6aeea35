if(TAILSCOPE_GUI)
    add_executable(window_bench window_bench.cpp)
    target_link_libraries(window_bench PRIVATE tailscope_ui tailscope_support)
    add_dependencies(window_bench tailscope-gui)
endif()

add_executable(layout_bench layout_bench.cpp)
target_link_libraries(layout_bench PRIVATE tailscope_formats)

add_executable(parse_bench parse_bench.cpp)
target_link_libraries(parse_bench PRIVATE tailscope_formats tailscope_learn)

add_executable(speed_bench speed_bench.cpp)
target_link_libraries(speed_bench PRIVATE tailscope_learn Torch::Torch)
