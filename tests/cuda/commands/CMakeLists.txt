lowtune_test(cuda_commands_test FOLDERS . LINK lowtune_engine fake_cuda)
add_dependencies(cuda_commands_test lowtune fake_cupti fake_nvml)
