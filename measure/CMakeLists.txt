add_subdirectory(cuda)
add_subdirectory(emulator)
lowtune_library(lowtune_measure FOLDERS . LINK lowtune_core lowtune_cuda lowtune_emulator)
target_sources(lowtune_measure PRIVATE ${PROJECT_SOURCE_DIR}/runtime/Processor.c)
