add_executable(gpu_estimate Examine.cpp)
target_link_libraries(gpu_estimate PRIVATE lowtune_search lowtune_compiler CLI11::CLI11)

add_library(lowtune_recorded STATIC Recorded.cpp)
target_link_libraries(lowtune_recorded PUBLIC lowtune_ptx lowtune_core)
add_executable(gpu_count Count.cpp)
target_link_libraries(gpu_count PRIVATE lowtune_recorded)
add_executable(gpu_calibrate Calibrate.cpp)
target_link_libraries(gpu_calibrate PRIVATE lowtune_recorded CLI11::CLI11)

foreach(target gpu_estimate lowtune_recorded gpu_count gpu_calibrate)
  target_compile_options(${target} PRIVATE -O0)
  lowtune_warnings(${target})
endforeach()
