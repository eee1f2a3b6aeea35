# What the core links. It is installed too, so that a program outside finds the same libraries.
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(reproc++ REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)

if(NOT TARGET Torch::Torch)
    include(${CMAKE_CURRENT_LIST_DIR}/torch.cmake)
    foreach(name absl_log_internal_check_op absl_log_internal_message duckdb expat protobuf
                 sentencepiece sqlite3 SQLiteCpp)
        find_library(TAILSCOPE_${name}_LIBRARY ${name} REQUIRED)
        add_library(tailscope::${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(tailscope::${name} PROPERTIES
            IMPORTED_LOCATION ${TAILSCOPE_${name}_LIBRARY})
    endforeach()
endif()
