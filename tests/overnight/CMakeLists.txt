foreach(suite alternatives database gate inputs kills limits losses release slurm)
  add_test(NAME overnight_${suite} COMMAND python3 -B -m unittest test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(overnight_${suite} PROPERTIES ENVIRONMENT LOWTUNE=$<TARGET_FILE:lowtune>)
endforeach()
