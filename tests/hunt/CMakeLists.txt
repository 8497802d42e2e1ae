file(GLOB generators CONFIGURE_DEPENDS *Program.cpp)
add_library(lowtune_hunt STATIC Checker.cpp Judge.cpp NestWriter.cpp ${generators}
                                ../compiler/Harness.cpp)
target_link_libraries(lowtune_hunt PUBLIC lowtune_compiler lowtune_db lowtune_measure)
target_compile_options(lowtune_hunt PRIVATE -O0)
target_compile_definitions(lowtune_hunt PRIVATE LOWTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(hunt Main.cpp)
target_link_libraries(hunt PRIVATE lowtune_hunt)
target_compile_options(hunt PRIVATE -O0)
set_target_properties(hunt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME hunt COMMAND hunt 0 20)
add_test(NAME hunt_wgmma COMMAND hunt 0 12 wgmma)

# Programs that a hunt once found at fault.
file(GLOB found CONFIGURE_DEPENDS found/*.mlir)
foreach(program ${found})
  get_filename_component(name ${program} NAME_WE)
  configure_file(${program} ${name}.mlir COPYONLY) # A hunt notes its variants in the file.
  add_test(NAME hunt_${name} COMMAND hunt ${name}.mlir)
endforeach()
