add_executable(lowtune-opt Main.cpp LoopIr.cpp)
target_link_libraries(lowtune-opt PRIVATE lowtune_compiler)
target_compile_options(lowtune-opt PRIVATE -O0)
lowtune_warnings(lowtune-opt)
