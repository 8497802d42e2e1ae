lowtune_test(cli_test FOLDERS . LINK lowtune_engine)
add_dependencies(cli_test lowtune)
