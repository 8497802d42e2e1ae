add_subdirectory(cuda)
add_subdirectory(emulator)
lowtune_library(lowtune_measure FOLDERS . LINK lowtune_compiler lowtune_cuda lowtune_emulator)
set_source_files_properties(CpuProbes.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
