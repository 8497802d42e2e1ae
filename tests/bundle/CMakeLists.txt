add_test(NAME bundle_build COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target gpu-bundle)
set_tests_properties(bundle_build PROPERTIES FIXTURES_SETUP "bundle;standalone" RUN_SERIAL ON)

add_test(NAME bundle_unpacked COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unpacked.sh
                                      ${PROJECT_BINARY_DIR}/lowtune-gpu.tar.xz)
set_tests_properties(bundle_unpacked PROPERTIES FIXTURES_REQUIRED bundle RUN_SERIAL ON)

add_test(NAME bundle_verdicts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/verdicts.sh ${PROJECT_SOURCE_DIR})

add_test(NAME bundle_fake_driver COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fake_driver.sh
                                         ${PROJECT_SOURCE_DIR} $<TARGET_FILE_DIR:lowtune>)
set_tests_properties(bundle_fake_driver PROPERTIES ENVIRONMENT
                     LD_LIBRARY_PATH=$<TARGET_FILE_DIR:fake_cuda>:$<TARGET_FILE_DIR:fake_cublas>)
