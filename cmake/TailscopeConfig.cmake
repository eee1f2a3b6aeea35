# find_package(Tailscope) gives the target tailscope::core.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TailscopeTargets.cmake)
