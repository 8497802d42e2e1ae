lowtune_test(values_test FOLDERS . LINK lowtune_compiler lowtune_measure)
target_sources(values_test PRIVATE ../compiler/Harness.cpp)
