find_package(CLI11 REQUIRED)

lowtune_sources(sources .)
add_executable(lowtune ${sources})
target_include_directories(lowtune PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lowtune PRIVATE lowtune_api lowtune_llvm CLI11::CLI11)
# Optimising CLI11 takes longer than all the parsing that it will ever do.
set_source_files_properties(Flags.cpp PROPERTIES COMPILE_OPTIONS -O0)
lowtune_warnings(lowtune)
