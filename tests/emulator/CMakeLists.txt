lowtune_test(emulator_test FOLDERS . LINK lowtune_emulator lowtune_codegen)
target_compile_definitions(emulator_test PRIVATE LOWTUNE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
