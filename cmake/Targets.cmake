# Warnings are errors in the product's source; tests and experiments only show them.
function(lowtune_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-designated-field-initializers
                         $<$<BOOL:${LOWTUNE_WERROR}>:-Werror>)
endfunction()

# For a library that is loaded by programs which have no sanitizer's run time.
function(lowtune_never_sanitize target)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all)
endfunction()

# For code that goes into liblowtune-api, which exports only what include/lowtune declares.
function(lowtune_part_of_api target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                        CXX_VISIBILITY_PRESET hidden)
endfunction()

function(lowtune_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# lowtune_library(NAME FOLDERS dir... LINK target...): every .cpp file in the folders.
function(lowtune_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  lowtune_sources(sources ${ARG_FOLDERS})
  if(NOT sources)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${ARG_LINK})
    return()
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  lowtune_warnings(${name})
  lowtune_part_of_api(${name})
endfunction()

# lowtune_embed(TARGET FUNCTION file...): see Embed.cmake.
function(lowtune_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(OUTPUT ${output}
                     COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFUNCTION=${function}
                             "-DSOURCES=${ARGN}" -DOUTPUT=${output} -P ${script}
                     DEPENDS ${ARGN} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# lowtune_test(NAME FOLDERS dir... LINK target...): one GoogleTest program, one CTest test.
function(lowtune_test name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  lowtune_sources(sources ${ARG_FOLDERS})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARG_LINK} GTest::gmock GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE LOWTUNE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             LOWTUNE_BINARY_DIR="${PROJECT_BINARY_DIR}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()
