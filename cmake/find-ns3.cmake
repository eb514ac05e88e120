# Finds ns-3 by its headers and libraries, and defines ns3_VERSION and the targets ns3::lib<module>.
# Its own CMake package will not do: Debian's needs six other packages, and the wheel's is broken.
set(MCC_NS3 "" CACHE PATH "An ns-3 tree that is built, an installation, or the wheel's folder")

set(other_ns3 "build one from https://www.nsnam.org, or `pip install --no-deps --target FOLDER ns3`, and set MCC_NS3 to its folder.")

if(MCC_NS3)
  set(where NO_DEFAULT_PATH PATHS ${MCC_NS3}/build/include ${MCC_NS3}/include ${MCC_NS3}/ns3/include)
endif()
find_path(ns3_include_dir ns3/core-module.h ${where})
if(ns3_include_dir)
  get_filename_component(prefix ${ns3_include_dir} DIRECTORY)
  file(GLOB core ${prefix}/lib*/libns3*-core*.so ${prefix}/lib*/libns3*-core*.dylib
       ${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libns3*-core*.so
  )
  list(FILTER core EXCLUDE REGEX "-test[^/]*$")
endif()
if(NOT core)
  unset(ns3_include_dir CACHE)
  if(MCC_NS3)
    message(FATAL_ERROR "ns-3 was not found in ${MCC_NS3}, which MCC_NS3 names: no ns3/core-module.h with "
                        "shared libraries. Build it, or unset MCC_NS3 to use the system's ns-3."
    )
  endif()
  message(FATAL_ERROR "ns-3 was not found. Its Debian package is libns3-dev. Otherwise ${other_ns3}")
endif()

# Of several builds in one tree, the newest release, and optimised before debug.
list(SORT core ORDER DESCENDING)
list(GET core 0 core)
string(REGEX MATCH "^(.*/libns3[^/]*)-core([^/]*)$" core ${core})
set(library_head ${CMAKE_MATCH_1})
set(library_tail ${CMAKE_MATCH_2})
get_filename_component(real_core ${core} REALPATH)
if(real_core MATCHES "libns3(\\.|-core\\.so\\.)([0-9]+)[^/]*$") # the second is Debian's
  set(ns3_VERSION 3.${CMAKE_MATCH_2})
else()
  set(ns3_VERSION 3-dev)
endif()
mcc_check_ns3_version(${ns3_VERSION} " For a newer one, ${other_ns3}")

# The wheel has an old Boost beside ns-3's headers, so expose those alone.
set(ns3_headers ${ns3_include_dir})
if(MCC_NS3 AND EXISTS ${ns3_include_dir}/boost)
  set(ns3_headers ${CMAKE_BINARY_DIR}/ns3-headers)
  file(MAKE_DIRECTORY ${ns3_headers})
  file(CREATE_LINK ${ns3_include_dir}/ns3 ${ns3_headers}/ns3 SYMBOLIC)
endif()

foreach(module core network internet point-to-point traffic-control applications csma fd-net-device mobility propagation wifi)
  if(EXISTS ${library_head}-${module}${library_tail} AND NOT TARGET ns3::lib${module})
    add_library(ns3::lib${module} SHARED IMPORTED)
    set_target_properties(
      ns3::lib${module} PROPERTIES IMPORTED_LOCATION ${library_head}-${module}${library_tail}
                                   INTERFACE_INCLUDE_DIRECTORIES ${ns3_headers}
    )
  endif()
endforeach()
foreach(module internet point-to-point traffic-control wifi)
  if(NOT TARGET ns3::lib${module})
    message(FATAL_ERROR "The ns-3 in ${prefix} was built without its module ${module}.")
  endif()
endforeach()
