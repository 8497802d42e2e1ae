# The installed tree and the Debian package. See docs/installing.md.
include(CMakePackageConfigHelpers)

# The folders are fixed, since the library finds ../libexec/lowtune-worker. No path in the tree
# names the prefix, so it can be moved.
install(TARGETS lowtune RUNTIME DESTINATION bin)
install(TARGETS lowtune-worker RUNTIME DESTINATION libexec)
install(TARGETS lowtune_plugin LIBRARY DESTINATION lib)
install(TARGETS lowtune_api lowtune_lookup EXPORT lowtune
        LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/ DESTINATION include)
install(DIRECTORY configs DESTINATION share/lowtune)
install(DIRECTORY docs DESTINATION share/doc/lowtune)
install(FILES README.md DESTINATION share/doc/lowtune OPTIONAL)

set_target_properties(lowtune lowtune_api lowtune_plugin PROPERTIES
                      INSTALL_RPATH "$ORIGIN/../lib;${LLVM_LIBRARY_DIR}")

install(EXPORT lowtune NAMESPACE lowtune:: FILE lowtuneConfig.cmake DESTINATION lib/cmake/lowtune)
write_basic_package_version_file(lowtuneConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lowtuneConfigVersion.cmake DESTINATION lib/cmake/lowtune)

add_custom_target(installables DEPENDS lowtune lowtune_lookup lowtune_plugin)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lowtune project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "autotuner for MLIR lowerings, for CUDA GPUs and the CPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "lowtune tries the ways that an MLIR program can be lowered, checks and times\neach variant, and keeps the winners in SQLite.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps misses libLLVM at times.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm${LLVM_VERSION_MAJOR}")
# `emit --format so` links with a C compiler, recipes take their threads from OpenMP, and the plugin
# is for mlir-opt.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, libomp5")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mlir-${LLVM_VERSION_MAJOR}-tools, sqlite3")
include(CPack)
