include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
include_directories(SYSTEM ${BOOST_INCLUDE_DIR})

# One library for each folder; a folder may use only the ones above it.
tailscope_library(base PUBLIC nlohmann_json::nlohmann_json Threads::Threads PRIVATE OpenSSL::Crypto)
set_source_files_properties(base/format_once.cpp PROPERTIES
    COMPILE_DEFINITIONS TAILSCOPE_FORMAT_ENGINE)
tailscope_library(text PUBLIC tailscope_base PRIVATE ICU::uc ICU::i18n)
tailscope_library(subwords PUBLIC tailscope_text PRIVATE ICU::uc OpenSSL::Crypto)
tailscope_library(program PUBLIC tailscope_text)
tailscope_library(data PUBLIC tailscope_program)
tailscope_library(metrics PUBLIC tailscope_data)
tailscope_library(formats PUBLIC tailscope_data 
    PRIVATE tailscope::expat ICU::uc ICU::i18n LibArchive::LibArchive yaml-cpp::yaml-cpp)
tailscope_library(parsing PUBLIC tailscope_data PRIVATE tailscope_formats)
tailscope_library(frequency PUBLIC tailscope_formats tailscope_metrics)
tailscope_library(signal PUBLIC tailscope_metrics)
tailscope_library(review PUBLIC tailscope_signal PRIVATE tailscope_formats)
tailscope_library(gate PUBLIC tailscope_signal PRIVATE tailscope_formats yaml-cpp::yaml-cpp)
tailscope_library(report PUBLIC tailscope_signal)
tailscope_embed(tailscope_report reportStyle ${PROJECT_SOURCE_DIR}/resources/report.css)
tailscope_library(hub PUBLIC tailscope_formats PRIVATE CURL::libcurl OpenSSL::Crypto)
tailscope_embed(tailscope_hub catalogJson ${PROJECT_SOURCE_DIR}/data/catalog.json)
tailscope_embed(tailscope_hub sampleCorpus ${PROJECT_SOURCE_DIR}/data/sample/sample.jsonl)
tailscope_embed(tailscope_hub sampleDialogueSource ${PROJECT_SOURCE_DIR}/data/sample/dialogues.txt)
tailscope_library(store PUBLIC tailscope_metrics PRIVATE tailscope::SQLiteCpp tailscope::sqlite3)
tailscope_library(kernels PRIVATE tailscope_base)
# GCC would leave a lone chain of multiply-adds unfused, and a tile of one row would round otherwise.
target_compile_options(tailscope_kernels PRIVATE
    -ffp-contract=fast --param=avoid-fma-max-bits=0 -fno-math-errno)
set_source_files_properties(kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
set_source_files_properties(kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mfma")
set_source_files_properties(kernels/avx512bf16.cpp PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512bf16;-mfma")
tailscope_library(learn PUBLIC tailscope_parsing tailscope_signal
    PRIVATE tailscope_hub tailscope_kernels tailscope_subwords Torch::Torch)
tailscope_library(probing PUBLIC tailscope_metrics PRIVATE ICU::uc)
tailscope_library(cluster PUBLIC tailscope_base)
tailscope_library(study PUBLIC tailscope_cluster tailscope_learn PRIVATE tailscope_formats yaml-cpp::yaml-cpp)
tailscope_library(workbench
    PUBLIC tailscope_frequency tailscope_gate tailscope_hub tailscope_probing tailscope_review
        tailscope_store tailscope_study
    PRIVATE tailscope_report)

# `omp simd` only lets loops be vectorised; it brings in no OpenMP threads.
target_compile_options(tailscope_learn PRIVATE -fopenmp-simd)
target_compile_options(tailscope_review PRIVATE -fopenmp-simd)
target_precompile_headers(tailscope_learn PRIVATE <ATen/ATen.h> <filesystem> <nlohmann/json.hpp> <core/base/format_once.h>)

add_library(tailscope::core ALIAS tailscope_workbench)
