# Builds as contrib/mcc inside an ns-3 tree, and alone against an installed ns-3.
cmake_minimum_required(VERSION 3.19)
include(cmake/check-ns3-version.cmake)
include(cmake/sources.cmake)

if(COMMAND build_lib)
  include(cmake/in-tree.cmake)
else()
  project(mcc LANGUAGES CXX)
  include(cmake/standalone.cmake)
  include(cmake/install.cmake)
  add_subdirectory(simulator)
  foreach(folder examples test) # a wheel has neither
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder})
      add_subdirectory(${folder} EXCLUDE_FROM_ALL)
    endif()
  endforeach()
endif()
