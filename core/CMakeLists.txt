find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
find_library(SQLITE_LIBRARY sqlite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/torch.cmake)
include_directories(SYSTEM ${BOOST_INCLUDE_DIR})

# One library for each folder; a folder may use only the ones above it.
tailscope_library(base PUBLIC nlohmann_json::nlohmann_json Threads::Threads PRIVATE OpenSSL::Crypto)
tailscope_library(text PUBLIC tailscope_base PRIVATE ICU::uc ICU::i18n)
tailscope_library(data PUBLIC tailscope_text)
tailscope_library(metrics PUBLIC tailscope_data)
tailscope_library(formats PUBLIC tailscope_data PRIVATE ICU::uc ICU::i18n)
tailscope_library(frequency PUBLIC tailscope_data PRIVATE LibArchive::LibArchive)
tailscope_library(hub PUBLIC tailscope_formats PRIVATE CURL::libcurl)
tailscope_embed(tailscope_hub catalogJson ${PROJECT_SOURCE_DIR}/data/catalog.json)
tailscope_embed(tailscope_hub sampleCorpus ${PROJECT_SOURCE_DIR}/data/sample/sample.jsonl)
tailscope_library(store PUBLIC tailscope_metrics PRIVATE ${SQLITECPP_LIBRARY} ${SQLITE_LIBRARY})
tailscope_library(learn PUBLIC tailscope_metrics PRIVATE Torch::Torch)
tailscope_library(workbench
    PUBLIC tailscope_frequency tailscope_hub tailscope_learn tailscope_store)

# `omp simd` only lets loops be vectorised; it brings in no OpenMP threads.
target_compile_options(tailscope_learn PRIVATE -fopenmp-simd)
target_precompile_headers(tailscope_learn PRIVATE <ATen/ATen.h> <format>)

add_library(tailscope::core ALIAS tailscope_workbench)
