# Debian's NumPy is for Debian's Python, which need not be the first on PATH.
find_program(LOWTUNE_NUMPY_PYTHON python3 HINTS /usr/bin)

add_library(fake_mlir_cuda_runtime SHARED GpuRuntime.c)
target_link_libraries(fake_mlir_cuda_runtime PRIVATE fake_cuda)
lowtune_never_sanitize(fake_mlir_cuda_runtime)

foreach(suite Cpu Gpu)
  add_test(NAME exported_${suite} COMMAND ${LOWTUNE_NUMPY_PYTHON} -B -m unittest test_exported.${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST exported_${suite} PROPERTY ENVIRONMENT
               LOWTUNE=$<TARGET_FILE:lowtune> LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}
               GPU_RUNTIME=$<TARGET_FILE:fake_mlir_cuda_runtime>
               PYTHONPATH=${PROJECT_SOURCE_DIR}/experiments/exported)
endforeach()
