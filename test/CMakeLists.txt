find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The tests need GoogleTest, which was not found. Its Debian package is libgtest-dev.")
elseif(NOT TARGET GTest::gmock_main)
  message(FATAL_ERROR "The tests need GoogleMock, which was not found. Its Debian package is libgmock-dev.")
endif()
foreach(module applications csma)
  if(NOT TARGET ns3::lib${module})
    message(FATAL_ERROR "The tests need ns-3's module ${module}, and this ns-3 was built without it.")
  endif()
endforeach()

# Watching the folders finds new tests. CONFIGURE_DEPENDS would leave Ninja never up to date.
file(GLOB_RECURSE tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(FILTER tests EXCLUDE REGEX ^release/) # a user's own files, which test_release.py compiles
list(TRANSFORM tests REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR} ${folders})
# The parts of the emulator that make no system call.
set(plain_parts host-filters.cc ip-packet.cc packet-carriage.cc)
list(TRANSFORM plain_parts PREPEND ../emulator/edge/)
add_executable(mcc-test ${tests} ${plain_parts})
mcc_join_sanitized_sources(mcc-test "^[^/]*")
target_include_directories(mcc-test PRIVATE . ../emulator)
target_link_libraries(mcc-test PRIVATE mcc ns3::libapplications ns3::libcsma GTest::gmock_main)
# Debian builds ns-3 without asserts; this brings back those in its headers.
target_compile_definitions(mcc-test PRIVATE NS3_ASSERT_ENABLE)
target_compile_options(mcc-test PRIVATE -O0)
target_precompile_headers(
  mcc-test PRIVATE ${mcc_precompiled} <gmock/gmock.h> <ns3/mcc-recorder.h> <ns3/mcc-topology.h> <ns3/multicast-helper.h>
)
