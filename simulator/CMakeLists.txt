find_package(nlohmann_json QUIET)
if(NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "nlohmann-json was not found. Its Debian package is nlohmann-json3-dev.")
endif()

file(GLOB own_files RELATIVE ${PROJECT_SOURCE_DIR} *.cc *.h)
set(hashed ${mcc_sources} ${mcc_headers} ${own_files})
list(TRANSFORM hashed PREPEND ${PROJECT_SOURCE_DIR}/)
if(MCC_NS3) # the user may change that ns-3 without changing its release
  foreach(module core network internet point-to-point traffic-control wifi)
    get_target_property(library ns3::lib${module} IMPORTED_LOCATION)
    list(APPEND hashed ${library})
  endforeach()
endif()
add_custom_command(
  OUTPUT build-info.cc
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build-info.cc -DNS3_RELEASE=${ns3_VERSION} "-DSOURCES=${hashed}"
          -P ${PROJECT_SOURCE_DIR}/cmake/build-info.cmake
  DEPENDS ${hashed}
  COMMENT "Hashing the sources"
  VERBATIM
)

# The emulator is built from these too.
add_library(mcc-runs OBJECT answers.cc attributes.cc build-info.cc experiment.cc run-links.cc run-network.cc run-times.cc)
target_include_directories(mcc-runs PUBLIC .)
target_link_libraries(mcc-runs PUBLIC mcc nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

add_executable(mcc-simulator main.cc)
target_link_libraries(mcc-simulator PRIVATE mcc-runs)
