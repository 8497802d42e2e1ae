lowtune_library(lowtune_core FOLDERS . LINK lowtune_runtime lowtune_llvm)
lowtune_library(lowtune_loops
                FOLDERS ir ir/text analysis interval partition polyhedral schedule schedule/cpu
                        schedule/gpu source
                LINK lowtune_core lowtune_mlir lowtune_isl)
lowtune_library(lowtune_codegen FOLDERS codegen emit LINK lowtune_core)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.[ch])
lowtune_embed(lowtune_codegen runtimeSources ${runtime})
lowtune_embed(lowtune_codegen stockRecipeSources ${PROJECT_SOURCE_DIR}/configs/recipes/stock.toml)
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

# Recipes use MLIR's own tools and runtime libraries.
set_source_files_properties(codegen/RuntimeLibraries.cpp PROPERTIES
                            COMPILE_DEFINITIONS LOWTUNE_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")
