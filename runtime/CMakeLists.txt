# The tuner links all of this. Of library/ it calls nothing, but that gets it compiled and linted.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(lowtune_runtime STATIC ${sources})
target_include_directories(lowtune_runtime PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(lowtune_runtime PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
                                                 POSITION_INDEPENDENT_CODE ON)
# It has to run on any processor, if only to say that the kernels do not.
target_compile_options(lowtune_runtime PRIVATE -march=x86-64 -Wmissing-prototypes)
# `emit` defines the same, with a real digest.
target_compile_definitions(lowtune_runtime PRIVATE _GNU_SOURCE LOWTUNE_RUNTIME_DIGEST=0)
lowtune_warnings(lowtune_runtime)
