# Builds as contrib/mcc inside an ns-3 tree, and alone against an installed ns-3.
cmake_minimum_required(VERSION 3.18)
include(cmake/sources.cmake)

if(COMMAND build_lib)
  find_package(Boost REQUIRED)
  build_lib(
    LIBNAME mcc
    SOURCE_FILES ${mcc_sources}
    HEADER_FILES ${mcc_headers}
    LIBRARIES_TO_LINK ${libinternet} ${libpoint-to-point} ${libtraffic-control}
  )
  include_directories(SYSTEM ${Boost_INCLUDE_DIRS})
else()
  project(mcc LANGUAGES CXX)
  include(cmake/standalone.cmake)
  add_subdirectory(simulator)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
  add_subdirectory(test EXCLUDE_FROM_ALL)
endif()
