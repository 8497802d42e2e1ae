# Debian's NumPy is for Debian's Python, which need not be the first on PATH.
find_program(LOWTUNE_NUMPY_PYTHON python3 HINTS /usr/bin)

add_test(NAME growth COMMAND ${LOWTUNE_NUMPY_PYTHON} -B -m unittest -v tests.growth.test_growth
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(growth PROPERTIES ENVIRONMENT LOWTUNE=$<TARGET_FILE:lowtune>)
