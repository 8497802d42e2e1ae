# The pass plugin for mlir-opt.
add_library(lowtune_plugin MODULE ApplyPass.cpp Splice.cpp)
target_include_directories(lowtune_plugin PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lowtune_plugin PRIVATE lowtune_api lowtune_mlir)
target_compile_options(lowtune_plugin PRIVATE -O0)
set_target_properties(lowtune_plugin PROPERTIES PREFIX "" OUTPUT_NAME lowtune-plugin
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
lowtune_warnings(lowtune_plugin)
