find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_package(GTest REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)

# A program with the property LOWTUNE_STATIC_LLVM gets LLVM and MLIR from their archives. These are
# named as files, since MLIR's targets for them would bring the shared LLVM back in.
set(static $<BOOL:$<TARGET_PROPERTY:LOWTUNE_STATIC_LLVM>>)

add_library(lowtune_llvm INTERFACE)
target_include_directories(lowtune_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(lowtune_llvm INTERFACE $<IF:${static},lowtune_llvm_archives,LLVM>)

add_library(lowtune_mlir INTERFACE)
# For test-loop-permutation, which mlir-opt has and libMLIR.so lacks.
target_link_libraries(lowtune_mlir INTERFACE ${LLVM_LIBRARY_DIR}/libMLIRAffineTransformsTestPasses.a)
target_link_libraries(lowtune_mlir INTERFACE $<IF:${static},lowtune_mlir_archives,MLIR> lowtune_llvm)

# lld takes from archives only what is used, in whatever order they come.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libLLVM*.a)
add_library(lowtune_llvm_archives INTERFACE)
target_link_libraries(lowtune_llvm_archives INTERFACE ${archives} z zstd)

file(GLOB archives ${LLVM_LIBRARY_DIR}/libMLIR*.a)
add_library(lowtune_mlir_archives INTERFACE)
target_link_libraries(lowtune_mlir_archives INTERFACE ${archives})

# isl, as LLVM builds it for Polly. The shared LLVM exports the same symbols, so no other release
# could be linked beside it. Unlike Debian's libisl, this one needs no GMP.
find_library(LOWTUNE_ISL libPollyISL.a PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
add_library(lowtune_isl INTERFACE)
target_include_directories(lowtune_isl SYSTEM INTERFACE ${LLVM_INSTALL_PREFIX}/include/polly)
target_link_libraries(lowtune_isl INTERFACE ${LOWTUNE_ISL})
