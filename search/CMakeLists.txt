find_package(Eigen3 3.4 REQUIRED NO_MODULE)

lowtune_library(lowtune_search FOLDERS . model LINK lowtune_measure lowtune_db)
target_link_libraries(lowtune_search PRIVATE Eigen3::Eigen)
lowtune_embed(lowtune_search priorSources ${CMAKE_CURRENT_SOURCE_DIR}/priors/cpu.txt
              ${CMAKE_CURRENT_SOURCE_DIR}/priors/cuda.txt)
# The time between two trials is spent in these.
lowtune_sources(model_sources model)
set_source_files_properties(${model_sources} PROPERTIES COMPILE_OPTIONS -O2)
