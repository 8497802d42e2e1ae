find_program(LOWTUNE_NUMPY_PYTHON python3 HINTS /usr/bin)

add_library(doubling_plugin MODULE DoublingPlugin.cpp)
target_link_libraries(doubling_plugin PRIVATE lowtune_mlir)
target_compile_options(doubling_plugin PRIVATE -O0)
lowtune_never_sanitize(doubling_plugin)

foreach(suite Finishing Failures OwnTools HandingBack Runs)
  add_test(NAME recipes_${suite} COMMAND ${LOWTUNE_NUMPY_PYTHON} -B -m unittest test_recipes.${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST recipes_${suite} PROPERTY ENVIRONMENT
               LOWTUNE=$<TARGET_FILE:lowtune> LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}
               PLUGIN=$<TARGET_FILE:doubling_plugin>
               PYTHONPATH=${PROJECT_SOURCE_DIR}/experiments/exported)
endforeach()
