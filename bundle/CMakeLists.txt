# The target gpu-bundle: lowtune for a GPU host that has no LLVM. See docs/gpu-bundle.md.

# A twin is linked without the shared LLVM, and laid out as the installed tree is.
function(bundle_twin twin)
  # An RPATH, unlike a RUNPATH, also serves the libraries that the carried ones need.
  target_link_options(${twin} PRIVATE
                      LINKER:--gc-sections,--strip-all,--as-needed,--disable-new-dtags)
  set_target_properties(${twin} PROPERTIES LINKER_LANGUAGE CXX LOWTUNE_STATIC_LLVM ON
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lib
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib)
endfunction()

add_library(older_glibc OBJECT EXCLUDE_FROM_ALL OlderGlibc.c)
lowtune_part_of_api(older_glibc)

lowtune_api_library(lowtune_api_bundled EXCLUDE_FROM_ALL $<TARGET_OBJECTS:older_glibc>)
bundle_twin(lowtune_api_bundled)

# Links a program's objects a second time, and puts it in the bundle.
function(bundle_program program)
  set(twin ${program}_bundled)
  add_executable(${twin} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${program}> $<TARGET_OBJECTS:older_glibc>)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  if(libraries)
    list(TRANSFORM libraries REPLACE "^lowtune_api$" lowtune_api_bundled)
    target_link_libraries(${twin} PRIVATE ${libraries})
  endif()
  bundle_twin(${twin})
  set_target_properties(${twin} PROPERTIES OUTPUT_NAME ${program})
  set(programs ${programs} $<TARGET_FILE:${twin}> PARENT_SCOPE)
endfunction()

set(programs)
bundle_program(lowtune)
bundle_program(lowtune-worker)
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
                   DEPENDS accept lowtune_api_bundled ${programs} ${contents}
                   COMMENT "Packing the GPU bundle" VERBATIM)
add_custom_target(gpu-bundle DEPENDS ${archive})
