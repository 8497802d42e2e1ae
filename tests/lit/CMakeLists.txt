find_program(LOWTUNE_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_test(NAME lit COMMAND ${LOWTUNE_LIT} --succinct --verbose --no-progress-bar
                          -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
                          "-Dcxx_flags=${CMAKE_CXX_FLAGS}" ${CMAKE_CURRENT_SOURCE_DIR})
