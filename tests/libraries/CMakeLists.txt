find_program(LOWTUNE_NUMPY_PYTHON python3 HINTS /usr/bin)

foreach(target cpu cuda)
  add_test(NAME libraries_${target} COMMAND ${LOWTUNE_NUMPY_PYTHON} -B -m unittest
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST libraries_${target} PROPERTY ENVIRONMENT
               LOWTUNE=$<TARGET_FILE:lowtune> TARGET=${target} LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR}
               LD_LIBRARY_PATH=$<TARGET_FILE_DIR:fake_cuda>)
endforeach()
