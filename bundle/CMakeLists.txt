# The target gpu-bundle: lowtune for a GPU host that has no LLVM. See docs/gpu-bundle.md.

# Links a program's objects a second time, without the shared LLVM, and puts it in the bundle.
function(bundle_program program)
  set(twin ${program}_bundled)
  add_executable(${twin} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${program}> OlderGlibc.c)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  target_link_libraries(${twin} PRIVATE ${libraries})
  # An RPATH, unlike a RUNPATH, also serves the libraries that the carried ones need.
  target_link_options(${twin} PRIVATE
                      LINKER:--gc-sections,--strip-all,--as-needed,--disable-new-dtags)
  set_target_properties(${twin} PROPERTIES LINKER_LANGUAGE CXX LOWTUNE_STATIC_LLVM ON
                        OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib)
  set(programs ${programs} $<TARGET_FILE:${twin}> PARENT_SCOPE)
endfunction()

set(programs)
bundle_program(lowtune)
foreach(program gpu_benchmark gpu_library_check)
  if(TARGET ${program})
    bundle_program(${program})
  endif()
endforeach()

file(GLOB_RECURSE contents CONFIGURE_DEPENDS *.sh ${PROJECT_SOURCE_DIR}/configs/*
     ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/tests/inputs/traps/*)
set(archive ${PROJECT_BINARY_DIR}/lowtune-gpu.tar.xz)
add_custom_command(OUTPUT ${archive}
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pack.sh ${archive} ${programs}
                   DEPENDS accept ${programs} ${contents}
                   COMMENT "Packing the GPU bundle" VERBATIM)
add_custom_target(gpu-bundle DEPENDS ${archive})
