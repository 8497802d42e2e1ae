add_subdirectory(opt)
