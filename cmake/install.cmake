# Three components: `cli`, `gui`, and `development` for programs that link the core.
include(CMakePackageConfigHelpers)

install(TARGETS tailscope COMPONENT cli)
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE NOTICES.md README.md
    DESTINATION share/doc/tailscope COMPONENT cli)
install(DIRECTORY docs DESTINATION share/doc/tailscope COMPONENT cli)
install(DIRECTORY data/studies DESTINATION share/tailscope COMPONENT cli)
install(FILES packaging/completion/tailscope.bash DESTINATION share/bash-completion/completions
    RENAME tailscope COMPONENT cli)
install(FILES packaging/completion/tailscope.zsh DESTINATION share/zsh/site-functions
    RENAME _tailscope COMPONENT cli)
install(FILES packaging/completion/tailscope.fish DESTINATION share/fish/vendor_completions.d
    COMPONENT cli)

if(TAILSCOPE_GUI)
    install(TARGETS tailscope-gui COMPONENT gui)
    install(FILES packaging/tailscope.desktop DESTINATION share/applications COMPONENT gui)
    install(FILES packaging/tailscope.xml DESTINATION share/mime/packages COMPONENT gui)
    install(FILES resources/icons/logo.svg DESTINATION share/icons/hicolor/scalable/apps
        RENAME tailscope.svg COMPONENT gui)
endif()

get_property(core_libraries DIRECTORY core PROPERTY BUILDSYSTEM_TARGETS)
foreach(library ${core_libraries})
    string(REPLACE tailscope_ "" name ${library})
    set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
endforeach()
set_target_properties(tailscope_workbench PROPERTIES EXPORT_NAME core)
install(TARGETS ${core_libraries} EXPORT TailscopeTargets DESTINATION lib/tailscope
    COMPONENT development)
install(DIRECTORY core DESTINATION include/tailscope COMPONENT development
    FILES_MATCHING PATTERN *.h)
install(EXPORT TailscopeTargets NAMESPACE tailscope:: DESTINATION lib/cmake/Tailscope
    COMPONENT development)
write_basic_package_version_file(TailscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/TailscopeConfig.cmake cmake/dependencies.cmake cmake/torch.cmake
    ${PROJECT_BINARY_DIR}/TailscopeConfigVersion.cmake
    DESTINATION lib/cmake/Tailscope COMPONENT development)
