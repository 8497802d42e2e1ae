lowtune_test(api_test FOLDERS . LINK lowtune_api)
target_include_directories(api_test PRIVATE ${PROJECT_SOURCE_DIR})
add_test(NAME layers COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR})
