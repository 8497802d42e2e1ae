# With this folder on LD_LIBRARY_PATH, any program gets the fake driver and CUPTI.
set(fakes ${PROJECT_BINARY_DIR}/tests/fake-cuda)

file(GLOB sources CONFIGURE_DEPENDS fake/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Fake(Cupti|Profiler|Nvml).cpp$")
add_library(fake_cuda SHARED ${sources})
target_include_directories(fake_cuda PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fake_cuda INTERFACE FAKE_CUDA_DIR="${fakes}")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  # The library of the emulator is instrumented, so the fake compiles its sources again.
  get_target_property(folder lowtune_ptx SOURCE_DIR)
  get_target_property(sources lowtune_ptx SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  add_library(fake_cuda_emulator STATIC ${sources})
  target_include_directories(fake_cuda_emulator PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(fake_cuda_emulator PRIVATE $<TARGET_PROPERTY:lowtune_ptx,COMPILE_OPTIONS>)
  set_target_properties(fake_cuda_emulator PROPERTIES POSITION_INDEPENDENT_CODE ON)
  lowtune_never_sanitize(fake_cuda_emulator)
  target_link_libraries(fake_cuda PRIVATE fake_cuda_emulator)
else()
  target_link_libraries(fake_cuda PRIVATE lowtune_ptx)
endif()
# A program that loads the fake may have an emulator of its own, and the two must not mix.
target_link_options(fake_cuda PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)

add_library(fake_cupti SHARED fake/FakeCupti.cpp fake/FakeProfiler.cpp)
target_link_libraries(fake_cupti PUBLIC fake_cuda)
set_target_properties(fake_cupti PROPERTIES OUTPUT_NAME cupti SOVERSION 13)

add_library(fake_nvml SHARED fake/FakeNvml.cpp)
target_link_libraries(fake_nvml PUBLIC fake_cuda)
set_target_properties(fake_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)

foreach(target fake_cuda fake_cupti fake_nvml)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${fakes})
endforeach()
foreach(library fake_cuda fake_cupti fake_nvml)
  lowtune_never_sanitize(${library})
endforeach()
# The fakes must win over a real driver on LD_LIBRARY_PATH, as an RPATH does and a RUNPATH does not.
target_link_options(fake_cuda INTERFACE LINKER:--disable-new-dtags)

lowtune_test(cuda_test FOLDERS . LINK lowtune_cuda fake_cupti)
add_dependencies(cuda_test fake_nvml)

find_path(LOWTUNE_CUDA_INCLUDE cuda.h HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(LOWTUNE_CUDA_INCLUDE)
  target_include_directories(cuda_test SYSTEM PRIVATE ${LOWTUNE_CUDA_INCLUDE})
endif()
