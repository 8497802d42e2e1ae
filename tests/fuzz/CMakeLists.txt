# libFuzzer programs for the readers. As tests they read their seeds once; `./dev fuzz` searches.
function(lowtune_fuzzer name source)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
endfunction()

lowtune_fuzzer(upgrades Upgrades.cpp lowtune_import)
lowtune_fuzzer(npy Npy.cpp lowtune_engine)
lowtune_fuzzer(config Config.cpp lowtune_engine)
lowtune_fuzzer(csv Csv.cpp lowtune_search)

if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
  foreach(reader lowtune_import lowtune_core lowtune_engine lowtune_search)
    target_compile_options(${reader} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endif()
