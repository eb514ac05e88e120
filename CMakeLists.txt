# Builds as a module in an ns-3 tree's contrib/, under any folder name, and alone against an ns-3.
cmake_minimum_required(VERSION 3.19)
include(cmake/check-ns3-version.cmake)
include(cmake/sources.cmake)

if(COMMAND build_lib)
  mcc_check_ns3_version(${NS3_VER})
  find_package(Boost 1.71 REQUIRED)
  include_directories(SYSTEM ${Boost_INCLUDE_DIRS})
  # ns-3 knows a module by its folder, and finds what it needs by reading this very file.
  get_filename_component(mcc_module ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  build_lib(
    LIBNAME ${mcc_module}
    SOURCE_FILES ${mcc_sources}
    HEADER_FILES ${mcc_headers}
    LIBRARIES_TO_LINK ${libinternet} ${libpoint-to-point} ${libtraffic-control} ${libwifi}
    TEST_SOURCES test/ns3/mcc-test-suite.cc
  )
  if(NOT mcc_module STREQUAL mcc)
    file(CONFIGURE OUTPUT ${CMAKE_HEADER_OUTPUT_DIRECTORY}/mcc-module.h CONTENT "#include \"${mcc_module}-module.h\"\n")
  endif()
else()
  project(mcc LANGUAGES CXX)
  set(mcc_module mcc)
  include(cmake/standalone.cmake)
  include(cmake/install.cmake)
  add_subdirectory(simulator)
  add_subdirectory(emulator EXCLUDE_FROM_ALL)
  if(EXISTS ${PROJECT_SOURCE_DIR}/examples) # a wheel has none
    add_subdirectory(examples EXCLUDE_FROM_ALL)
  endif()
  option(MCC_TESTS "Define the target mcc-test, which needs GoogleTest" OFF)
  if(MCC_TESTS)
    add_subdirectory(test EXCLUDE_FROM_ALL)
  endif()
endif()
