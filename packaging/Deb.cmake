# The Debian package of the installed tree. See docs/installing.md.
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
