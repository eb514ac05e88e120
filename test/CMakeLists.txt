find_package(GTest)
if(NOT GTest_FOUND OR NOT TARGET ns3::libwifi OR NOT TARGET ns3::libcsma)
  return()
endif()

# Watching the folders finds new tests. CONFIGURE_DEPENDS would leave Ninja never up to date.
file(GLOB_RECURSE tests *.cc)
list(TRANSFORM tests REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR} ${folders})
add_executable(mcc-test ${tests})
target_include_directories(mcc-test PRIVATE .)
target_link_libraries(mcc-test PRIVATE mcc ns3::libapplications ns3::libcsma ns3::libmobility ns3::libwifi GTest::gmock_main)
# Debian builds ns-3 without asserts; this brings back those in its headers.
target_compile_definitions(mcc-test PRIVATE NS3_ASSERT_ENABLE)
target_compile_options(mcc-test PRIVATE -O0)
if(mcc_precompiled)
  target_precompile_headers(mcc-test PRIVATE ${mcc_precompiled} <gmock/gmock.h>)
endif()
