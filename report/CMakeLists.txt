lowtune_library(lowtune_report FOLDERS . page LINK lowtune_measure lowtune_db Boost::headers)
