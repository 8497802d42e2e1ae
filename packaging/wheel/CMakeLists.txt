# What scikit-build-core builds: the native module, beside the engine's component `standalone`.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET checkout NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)

set(LOWTUNE_ENGINE "" CACHE PATH "A build folder in which the target standalone is up to date")
if(NOT LOWTUNE_ENGINE)
  set(LOWTUNE_ENGINE ${checkout}/build)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LOWTUNE_NO_INSTALL=1 ${checkout}/dev build standalone
                  ERROR_VARIABLE said ECHO_ERROR_VARIABLE RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "lowtune's engine was not built; see docs/building.md.\n${said}")
  endif()
endif()
set(engine ${CMAKE_CURRENT_BINARY_DIR}/engine)
execute_process(COMMAND ${CMAKE_COMMAND} --install ${LOWTUNE_ENGINE} --component standalone
                        --prefix ${engine} COMMAND_ERROR_IS_FATAL ANY)

load_cache(${LOWTUNE_ENGINE} READ_WITH_PREFIX engine_ CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS_RELEASE)
set(CMAKE_CXX_COMPILER ${engine_CMAKE_CXX_COMPILER})
project(lowtune VERSION ${SKBUILD_PROJECT_VERSION} LANGUAGES CXX)
set(CMAKE_CXX_FLAGS_RELEASE ${engine_CMAKE_CXX_FLAGS_RELEASE})
include(${checkout}/cmake/Targets.cmake)

add_library(lowtune_api SHARED IMPORTED)
set_target_properties(lowtune_api PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_20
                      INTERFACE_INCLUDE_DIRECTORIES ${checkout}/include IMPORTED_LOCATION
                      ${engine}/lib/liblowtune-api.so.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_subdirectory(${checkout}/python python)

set_target_properties(lowtune_python PROPERTIES INSTALL_RPATH $ORIGIN/_native/lib)
install(TARGETS lowtune_python LIBRARY DESTINATION lowtune)
install(DIRECTORY ${engine}/ DESTINATION lowtune/_native USE_SOURCE_PERMISSIONS)
