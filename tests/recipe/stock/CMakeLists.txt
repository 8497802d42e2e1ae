lowtune_test(stock_test FOLDERS . LINK lowtune_hunt)

add_executable(hunt_stock hunt/Main.cpp)
target_link_libraries(hunt_stock PRIVATE lowtune_hunt)
target_compile_options(hunt_stock PRIVATE -O0)
set_target_properties(hunt_stock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# The traps of which some stock pass makes a wrong program.
set(traps aliasing_views arith_subscripts carried_recurrence imperfect_nest iter_args_reduction
          memory_reduction prime_extents scf_parallel_reduce time_stepped_stencil triangular_bounds
          wavefront_stencil zero_trip)
list(TRANSFORM traps REPLACE ".+" "${PROJECT_SOURCE_DIR}/tests/inputs/traps/\\0.mlir")
add_test(NAME hunt_stock_cpu COMMAND hunt_stock stock cpu 1 0 ${traps} 21..21)
add_test(NAME hunt_stock_gpu COMMAND hunt_stock stock cuda:sm_90 1 0 ${traps})
