# `./dev test` builds the module, and installs requirements.txt into that environment.
if(NOT TARGET lowtune_python)
  return()
endif()
set(python ${PROJECT_SOURCE_DIR}/.deps/tests/bin/python)
set(environment PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python)

# One process for all, since PyTorch takes seconds to import.
add_test(NAME python COMMAND ${python} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT_MODIFICATION ${environment} COST 100)

add_test(NAME python_fake_driver COMMAND ${python} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/fake_driver.py)
set_tests_properties(python_fake_driver PROPERTIES ENVIRONMENT_MODIFICATION
                     "${environment};LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:fake_cuda>")

add_test(NAME wheel COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wheel.sh ${PROJECT_BINARY_DIR} ${python})
set_tests_properties(wheel PROPERTIES FIXTURES_REQUIRED standalone RESOURCE_LOCK install COST 100)
