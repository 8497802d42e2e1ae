lowtune_test(alternatives_test FOLDERS . LINK lowtune_engine)
