# LibTorch as a plain imported target. Its own CMake package wants a C compiler, protobuf and MKL
# headers, none of which this project compiles against.
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
find_library(TORCH_C10_LIBRARY c10 REQUIRED)
find_path(TORCH_INCLUDE_DIR ATen/ATen.h REQUIRED)

add_library(Torch::Torch INTERFACE IMPORTED GLOBAL)
target_include_directories(Torch::Torch INTERFACE
    ${TORCH_INCLUDE_DIR} ${TORCH_INCLUDE_DIR}/torch/csrc/api/include)
target_link_libraries(Torch::Torch INTERFACE ${TORCH_CPU_LIBRARY} ${TORCH_C10_LIBRARY})

# Nothing calls the CUDA library by name: it registers its kernels when it is loaded.
find_library(TORCH_CUDA_LIBRARY torch_cuda)
if(TORCH_CUDA_LIBRARY)
    target_link_options(Torch::Torch INTERFACE
        LINKER:--push-state,--no-as-needed,${TORCH_CUDA_LIBRARY},--pop-state)
endif()
