cmake_minimum_required(VERSION 3.25)
project(lowtune VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# packaging/ links programs again, with the packages that their own folders found.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)

include_directories(include)

option(LOWTUNE_WERROR "Treat compiler warnings in the source as errors" ON)
set(LOWTUNE_PYTHON "" CACHE FILEPATH "A Python that has nanobind, to build lowtune._core for")

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

enable_testing()
foreach(folder runtime core measure db search report api cli tools lookup plugin)
  add_subdirectory(${folder})
endforeach()
if(EXISTS "${LOWTUNE_PYTHON}")
  set(Python_EXECUTABLE ${LOWTUNE_PYTHON})
  add_subdirectory(python)
endif()
foreach(folder experiments packaging tests)
  add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)
include(packaging/Deb.cmake)
