lowtune_test(stock_test FOLDERS . LINK lowtune_hunt)

add_executable(hunt_stock hunt/Main.cpp)
target_link_libraries(hunt_stock PRIVATE lowtune_hunt)
target_compile_options(hunt_stock PRIVATE -O0)
set_target_properties(hunt_stock PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
file(GLOB traps ${PROJECT_SOURCE_DIR}/tests/inputs/traps/*.mlir)
add_test(NAME hunt_stock_cpu COMMAND hunt_stock stock cpu 1 0 ${traps} 0..1)
add_test(NAME hunt_stock_gpu COMMAND hunt_stock stock cuda:sm_90 1 0 ${traps} 0..1)
