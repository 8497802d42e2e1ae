lowtune_library(lowtune_core FOLDERS . LINK lowtune_runtime lowtune_llvm)
lowtune_library(lowtune_loops
                FOLDERS ir ir/text analysis interval partition schedule schedule/cpu schedule/gpu
                        source
                LINK lowtune_core lowtune_mlir)
lowtune_library(lowtune_codegen FOLDERS codegen emit LINK lowtune_core)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.[ch])
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/RuntimeSources.cpp)
add_custom_command(OUTPUT ${embedded}
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DSOURCES=${runtime}"
                           -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/emit/EmbedRuntime.cmake
                   DEPENDS ${runtime} emit/EmbedRuntime.cmake VERBATIM)
target_sources(lowtune_codegen PRIVATE ${embedded})
lowtune_library(lowtune_import FOLDERS import import/vector math reference
                LINK lowtune_codegen lowtune_mlir)
find_package(tomlplusplus REQUIRED)
lowtune_library(lowtune_pipeline FOLDERS toml recipe/pipeline
                LINK lowtune_core tomlplusplus::tomlplusplus)
lowtune_library(lowtune_compiler FOLDERS lift lower recipe recipe/gpu recipe/legality recipe/script
                LINK lowtune_import lowtune_loops lowtune_pipeline)

get_target_property(kind lowtune_import TYPE)
if(kind STREQUAL STATIC_LIBRARY)
  target_precompile_headers(lowtune_import PRIVATE import/Precompiled.h)
endif()
get_target_property(kind lowtune_compiler TYPE)
if(kind STREQUAL STATIC_LIBRARY)
  target_precompile_headers(lowtune_compiler PRIVATE import/Precompiled.h)
endif()
