# Debian's NumPy is for Debian's Python, which need not be the first on PATH.
find_program(LOWTUNE_NUMPY_PYTHON python3 HINTS /usr/bin)

foreach(suite complex examples sizes vectors)
  add_test(NAME dialects_${suite} COMMAND ${LOWTUNE_NUMPY_PYTHON} -B -m unittest test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(dialects_${suite} PROPERTIES ENVIRONMENT LOWTUNE=$<TARGET_FILE:lowtune>)
endforeach()
