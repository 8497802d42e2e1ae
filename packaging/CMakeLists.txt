# lowtune for computers that have no LLVM. The GPU bundle and the wheel both take the install
# component `standalone`, which the target of that name builds.

# A twin is linked without the shared LLVM, and needs only the C and C++ run times.
function(standalone_twin twin)
  target_link_options(${twin} PRIVATE LINKER:--gc-sections,--strip-all,--as-needed)
  set_target_properties(${twin} PROPERTIES LINKER_LANGUAGE CXX LOWTUNE_STATIC_LLVM ON
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lib
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../lib)
endfunction()

# Links a program's objects a second time, as PROGRAM_standalone.
function(standalone_program program)
  set(twin ${program}_standalone)
  add_executable(${twin} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${program}> $<TARGET_OBJECTS:older_glibc>)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  if(libraries)
    list(TRANSFORM libraries REPLACE "^lowtune_api$" lowtune_api_standalone)
    target_link_libraries(${twin} PRIVATE ${libraries})
  endif()
  standalone_twin(${twin})
  set_target_properties(${twin} PROPERTIES OUTPUT_NAME ${program})
endfunction()

add_library(older_glibc OBJECT EXCLUDE_FROM_ALL OlderGlibc.c)
lowtune_part_of_api(older_glibc)

# Debian has no archive of toml++.
file(CONFIGURE OUTPUT Toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
add_library(toml_implementation OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/Toml.cpp)
target_link_libraries(toml_implementation PRIVATE tomlplusplus::tomlplusplus)
lowtune_part_of_api(toml_implementation)

lowtune_api_library(lowtune_api_standalone EXCLUDE_FROM_ALL $<TARGET_OBJECTS:older_glibc>
                    $<TARGET_OBJECTS:toml_implementation>)
standalone_twin(lowtune_api_standalone)
# A Python process may have other versions of these already. Whole, they win over the shared ones.
target_link_options(lowtune_api_standalone PRIVATE
                    LINKER:--whole-archive,-l:libsqlite3.a,-l:libz.a,-l:libzstd.a,--no-whole-archive)

standalone_program(lowtune)
standalone_program(lowtune-worker)
add_custom_target(standalone DEPENDS lowtune_standalone lowtune-worker_standalone)

set(component COMPONENT standalone EXCLUDE_FROM_ALL)
install(TARGETS lowtune_standalone RUNTIME DESTINATION bin ${component})
install(TARGETS lowtune-worker_standalone RUNTIME DESTINATION libexec ${component})
install(TARGETS lowtune_api_standalone LIBRARY DESTINATION lib NAMELINK_SKIP ${component})

add_subdirectory(bundle)
