include(${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake)
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
include_directories(SYSTEM ${BOOST_INCLUDE_DIR})

# core_library(FOLDER [PUBLIC libraries] [PRIVATE libraries]) makes tailscope_FOLDER.
function(core_library folder)
    add_library(tailscope_${folder} STATIC)
    tailscope_sources(tailscope_${folder} ${folder})
    target_include_directories(tailscope_${folder} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/tailscope>)
    target_compile_features(tailscope_${folder} INTERFACE cxx_std_20)
    target_link_libraries(tailscope_${folder} ${ARGN})
endfunction()

# A folder may use only the ones above it.
core_library(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE OpenSSL::Crypto reproc++)
core_library(text PUBLIC tailscope_base PRIVATE ICU::uc ICU::i18n)
core_library(io PUBLIC tailscope_text simdjson::simdjson
    PRIVATE tailscope::duckdb tailscope::expat ICU::uc ICU::i18n LibArchive::LibArchive yaml-cpp::yaml-cpp)
core_library(program PUBLIC tailscope_text)
core_library(data PUBLIC tailscope_program)
core_library(formats PUBLIC tailscope_data tailscope_io)
core_library(analysis PUBLIC tailscope_formats PRIVATE ICU::uc)
core_library(present PUBLIC tailscope_analysis)
core_library(hub PUBLIC tailscope_formats PRIVATE CURL::libcurl OpenSSL::Crypto)
core_library(store PUBLIC tailscope_analysis PRIVATE tailscope::SQLiteCpp tailscope::sqlite3)
# The assertions in the headers of protobuf call Abseil.
core_library(learn PUBLIC tailscope_analysis
    PRIVATE tailscope_hub ICU::uc OpenSSL::Crypto tailscope::sentencepiece tailscope::protobuf
        tailscope::absl_log_internal_check_op tailscope::absl_log_internal_message Torch::Torch)
core_library(workbench PUBLIC tailscope_hub tailscope_learn tailscope_present tailscope_store
    PRIVATE yaml-cpp::yaml-cpp)
add_library(tailscope::core ALIAS tailscope_workbench)

# Libraries share a precompiled header where they share a level of optimisation. The last four
# spend their time in the others, or in SQLite and curl; at -O1 they compile in two thirds the time.
function(share_headers options first)
    target_precompile_headers(tailscope_${first} PRIVATE
        ${TAILSCOPE_COMMON_HEADERS} <nlohmann/json.hpp>)
    target_compile_options(tailscope_${first} PRIVATE ${options})
    foreach(folder IN LISTS ARGN)
        target_precompile_headers(tailscope_${folder} REUSE_FROM tailscope_${first})
        target_compile_options(tailscope_${folder} PRIVATE ${options})
    endforeach()
endfunction()
share_headers("" base text io program data formats analysis)
share_headers(-O1 present hub store workbench)
target_precompile_headers(tailscope_learn PRIVATE
    ${TAILSCOPE_COMMON_HEADERS} <nlohmann/json.hpp> <ATen/ATen.h>)

tailscope_embed(tailscope_present reportStyle ${PROJECT_SOURCE_DIR}/resources/report.css)
tailscope_embed(tailscope_hub catalogJson ${PROJECT_SOURCE_DIR}/data/catalog.json)
tailscope_embed(tailscope_hub sampleCorpus ${PROJECT_SOURCE_DIR}/data/sample/sample.jsonl)
tailscope_embed(tailscope_hub sampleLogSource ${PROJECT_SOURCE_DIR}/data/sample/log.tsv)
tailscope_embed(tailscope_hub sampleDialogueSource ${PROJECT_SOURCE_DIR}/data/sample/dialogues.txt)

# Compiles the kernels for one instruction set, which is chosen at run time.
function(kernels_for name)
    # Without the parameter, GCC leaves a lone chain of multiply-adds unfused, and a tile of one row
    # rounds differently from the others.
    set(options -ffp-contract=fast --param=avoid-fma-max-bits=0 -fno-math-errno ${ARGN})
    set_source_files_properties(learn/nn/kernels/${name}.cpp PROPERTIES COMPILE_OPTIONS "${options}"
        SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
kernels_for(sse2)
kernels_for(avx2 -mavx2 -mfma)
kernels_for(avx512 -mavx512f -mfma)
kernels_for(avx512bf16 -mavx512f -mavx512bf16 -mfma)
kernels_for(int8_avx2 -mavx2 -mfma)
kernels_for(int8_avxvnni -mavx2 -mavxvnni -mfma)
kernels_for(int8_avx512 -mavx512f -mavx512vnni -mfma)

# An object of its own, which the command line replaces; see app/lazy.
set_source_files_properties(learn/nn/tensor/custom_gradient.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
