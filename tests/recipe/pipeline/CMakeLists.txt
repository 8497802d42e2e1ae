lowtune_test(pipeline_test FOLDERS . LINK lowtune_pipeline)
