lowtune_test(profile_test FOLDERS . LINK lowtune_engine)

add_test(NAME profile_commands COMMAND python3 -B -m unittest test_profile
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment LOWTUNE=$<TARGET_FILE:lowtune> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/overnight
                FAKE_CUDA=${PROJECT_BINARY_DIR}/tests/fake-cuda LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR})
set_tests_properties(profile_commands PROPERTIES ENVIRONMENT "${environment}")
