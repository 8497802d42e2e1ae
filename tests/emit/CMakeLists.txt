lowtune_test(emit_test FOLDERS . LINK lowtune_codegen fake_cuda)
# LLVM's folder has a libgomp.so.1 too, which is really its own libomp.
target_compile_definitions(emit_test PRIVATE
                           GCC_LIBGOMP="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libgomp.so.1"
                           CXX_COMPILER="${CMAKE_CXX_COMPILER}" C_COMPILER="${CMAKE_C_COMPILER}")
