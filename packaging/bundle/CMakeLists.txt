# The target gpu-bundle: lowtune for a GPU host that has no LLVM. See docs/gpu-bundle.md.
set(programs)
foreach(program gpu_benchmark gpu_library_check)
  if(TARGET ${program})
    standalone_program(${program})
    list(APPEND programs $<TARGET_FILE:${program}_standalone>)
  endif()
endforeach()

file(GLOB_RECURSE contents CONFIGURE_DEPENDS *.sh ${PROJECT_SOURCE_DIR}/configs/*
     ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/tests/inputs/traps/*
     ${PROJECT_SOURCE_DIR}/scripts/fixtures/*.py)
set(archive ${PROJECT_BINARY_DIR}/lowtune-gpu.tar.xz)
add_custom_command(OUTPUT ${archive}
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pack.sh ${PROJECT_BINARY_DIR} ${archive} ${programs}
                   DEPENDS accept lowtune_api_standalone lowtune_standalone
                           lowtune-worker_standalone ${programs} ${contents}
                   COMMENT "Packing the GPU bundle" VERBATIM)
add_custom_target(gpu-bundle DEPENDS ${archive})
