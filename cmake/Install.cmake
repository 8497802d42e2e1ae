# The installed tree. See docs/installing.md.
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
