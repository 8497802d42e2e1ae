# liblowtune, for other programs. It takes only LLVM's version number, and none of its code.
find_package(SQLiteCpp REQUIRED)

add_library(lowtune_lookup SHARED Lookup.cpp ../db/Records.cpp ../db/Schema.cpp ../db/Selection.cpp)
target_include_directories(lowtune_lookup PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(lowtune_lookup SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(lowtune_lookup PRIVATE SQLiteCpp)
target_link_options(lowtune_lookup PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_compile_features(lowtune_lookup INTERFACE cxx_std_17)
set_target_properties(lowtune_lookup PROPERTIES OUTPUT_NAME lowtune EXPORT_NAME lookup
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
lowtune_warnings(lowtune_lookup)

# Gives the linter the example's flags. The package's test builds it as the project that it is.
add_executable(lookup_example EXCLUDE_FROM_ALL example/Ask.cpp)
target_link_libraries(lookup_example PRIVATE lowtune_lookup)
