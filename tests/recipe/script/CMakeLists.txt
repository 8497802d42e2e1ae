lowtune_test(script_test FOLDERS . LINK lowtune_compiler)
