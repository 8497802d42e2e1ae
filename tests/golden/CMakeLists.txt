add_library(golden_recorder STATIC recorder/Record.cpp recorder/Samples.cpp ../compiler/Harness.cpp)
target_link_libraries(golden_recorder PUBLIC lowtune_compiler lowtune_measure)
target_compile_options(golden_recorder PUBLIC -O0)
target_compile_definitions(golden_recorder PUBLIC LOWTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

lowtune_test(golden_test FOLDERS . LINK golden_recorder)

add_executable(record_golden recorder/Main.cpp)
target_link_libraries(record_golden PRIVATE golden_recorder)
set_target_properties(record_golden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_custom_target(record-golden COMMAND record_golden USES_TERMINAL)
