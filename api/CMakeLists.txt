# The tests of its parts link this. Everything else takes the shared library.
lowtune_library(lowtune_engine FOLDERS . compare experiment model
                LINK lowtune_report lowtune_search lowtune_compiler)
set_source_files_properties(Text.cpp PROPERTIES COMPILE_DEFINITIONS LOWTUNE_VERSION="${PROJECT_VERSION}")

# Also makes the bundle's, which has LLVM within it.
function(lowtune_api_library name)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Exports.map)
  add_library(${name} SHARED ${ARGN} $<TARGET_OBJECTS:lowtune_engine>)
  target_link_libraries(${name} PRIVATE lowtune_engine)
  # It is never unloaded, since it keeps its own file open for the workers.
  target_link_options(${name} PRIVATE
                      LINKER:--version-script=${exports},-Bsymbolic-functions,--build-id,-z,nodelete)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
                        OUTPUT_NAME lowtune-api
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

lowtune_api_library(lowtune_api)
target_compile_features(lowtune_api INTERFACE cxx_std_20)
set_target_properties(lowtune_api PROPERTIES EXPORT_NAME api VERSION ${PROJECT_VERSION}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(lowtune-worker worker/Main.cpp)
set_target_properties(lowtune-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
lowtune_warnings(lowtune-worker)
add_dependencies(lowtune_api lowtune-worker)

# Gives the linter the example's flags. The package's test builds it as the project that it is.
add_executable(api_example EXCLUDE_FROM_ALL example/Embed.cpp)
target_link_libraries(api_example PRIVATE lowtune_api)
