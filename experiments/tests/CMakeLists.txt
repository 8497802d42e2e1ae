if(TARGET cpu_benchmark)
  add_test(NAME cpu_suite_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cpu_suite_test
                                       ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

add_library(fake_cublas SHARED fake/FakeCublasLt.cpp)
target_link_libraries(fake_cublas PUBLIC fake_cuda)
target_compile_options(fake_cublas PRIVATE -O0)
set_target_properties(fake_cublas PROPERTIES OUTPUT_NAME cublasLt SOVERSION 13)

lowtune_test(gpu_contest_test FOLDERS . LINK lowtune_gpu_contest fake_cublas fake_cupti)
find_path(LOWTUNE_CUBLAS_INCLUDE cublasLt.h HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(LOWTUNE_CUBLAS_INCLUDE)
  target_include_directories(gpu_contest_test SYSTEM PRIVATE ${LOWTUNE_CUBLAS_INCLUDE})
endif()

# `./dev test` installs Triton there, as it sets LOWTUNE_PYTHON.
set(triton_python ${PROJECT_SOURCE_DIR}/.deps/tests/bin/python)
if(TARGET lowtune_python)
  add_test(NAME beside_triton
           COMMAND ${triton_python} -B experiments/hopper/beside_triton.py
                   --lowtune $<TARGET_FILE:lowtune> configs/kernels/gpu/matmul_bf16_4096_gelu.mlir
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
