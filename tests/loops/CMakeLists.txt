# The programs of configs/polybench and configs/loops, at sizes for tests.
file(GLOB generators CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/fixtures/*.py)
set(minis ${CMAKE_CURRENT_BINARY_DIR}/mini)
add_custom_command(OUTPUT ${minis}/polybench/gemm.mlir
                   COMMAND python3 -B -m scripts.fixtures --mini ${minis}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${generators} VERBATIM)
add_custom_target(mini_loops DEPENDS ${minis}/polybench/gemm.mlir)

lowtune_test(gpu_loops_test FOLDERS . LINK lowtune_compiler lowtune_measure)
target_sources(gpu_loops_test PRIVATE ../compiler/Harness.cpp)
add_dependencies(gpu_loops_test mini_loops)
