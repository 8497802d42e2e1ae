# lowtune-opt with the families of docs/adding-a-schedule.md, whose code is taken from the page. This
# Schedule.cpp sees the longer Families.def, and the linker takes it before the library's.
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(example ${page}/core/schedule/cpu/CpuStream.cpp ${page}/core/schedule/gpu/GpuStrided.cpp
            ${page}/core/schedule/Families.def)
add_custom_command(OUTPUT ${example}
                   COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/example_sources.py ${page}
                   DEPENDS example_sources.py pages.py
                           ${PROJECT_SOURCE_DIR}/docs/adding-a-schedule.md
                           ${PROJECT_SOURCE_DIR}/core/schedule/Families.def VERBATIM)
add_executable(example_opt ${example} ${PROJECT_SOURCE_DIR}/core/schedule/Schedule.cpp
                           $<TARGET_OBJECTS:lowtune-opt>)
target_include_directories(example_opt BEFORE PRIVATE ${page})
target_link_libraries(example_opt PRIVATE lowtune_compiler)
target_compile_options(example_opt PRIVATE -O0)
lowtune_warnings(example_opt)
set_target_properties(example_opt PROPERTIES OUTPUT_NAME lowtune-opt EXPORT_COMPILE_COMMANDS OFF
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)

add_test(NAME docs COMMAND python3 -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST docs PROPERTY ENVIRONMENT LOWTUNE=$<TARGET_FILE:lowtune>
             EXAMPLE_BUILD=${CMAKE_CURRENT_BINARY_DIR} LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR})
