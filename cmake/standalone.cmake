# The library, built against an installed ns-3: what build_lib does inside an ns-3 tree.
include(cmake/find-ns3.cmake)
find_package(Boost 1.71 QUIET)
if(NOT Boost_FOUND)
  message(FATAL_ERROR "Boost's headers, 1.71 or later, were not found. Their Debian package is libboost-dev.")
endif()
option(MCC_SANITIZE "Build our own code with asserts, AddressSanitizer and UBSan" OFF)

if(ns3_VERSION STREQUAL 3-dev)
  set(CMAKE_CXX_STANDARD 23)
elseif(ns3_VERSION VERSION_LESS 3.41)
  set(CMAKE_CXX_STANDARD 17)
elseif(ns3_VERSION VERSION_LESS 3.46)
  set(CMAKE_CXX_STANDARD 20)
else()
  set(CMAKE_CXX_STANDARD 23)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(MCC_SANITIZE)
  add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all -DNS3_ASSERT_ENABLE)
  add_link_options(-fsanitize=address,undefined)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2 -fno-plt)
endif()
add_compile_options(-Wall -Wextra)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference) # it suspects every look-up by a temporary key
endif()

# Files instantiate the same templates, and instrumenting those is most of a sanitized build.
# So that build joins the sources whose paths begin alike, as far as `pattern` matches them.
function(mcc_join_sanitized_sources target pattern)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MCC_SANITIZE} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    string(REGEX MATCH ${pattern} folder ${source})
    string(MAKE_C_IDENTIFIER "in_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# ns-3 keeps the headers of all modules in one flat folder.
set(include_dir ${PROJECT_BINARY_DIR}/include)
set(module_header "")
foreach(header ${mcc_headers})
  get_filename_component(name ${header} NAME)
  file(CONFIGURE OUTPUT ${include_dir}/ns3/${name} CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
  string(APPEND module_header "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${include_dir}/ns3/mcc-module.h CONTENT "${module_header}")

# Shared, so that protocols register themselves although no program names them.
add_library(mcc SHARED ${mcc_sources})
add_library(mcc::mcc ALIAS mcc)
target_include_directories(mcc PUBLIC $<BUILD_INTERFACE:${include_dir}>)
target_compile_features(mcc PUBLIC cxx_std_${CMAKE_CXX_STANDARD})
target_compile_definitions(mcc PRIVATE NS3_LOG_ENABLE)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_BUILD_TYPE AND NOT MCC_SANITIZE)
  # A packet's hop crosses a dozen small files, and the calls between them are a third of its cost.
  target_compile_options(mcc PRIVATE -O3 -flto=auto -fno-semantic-interposition -fvisibility-inlines-hidden)
  target_link_options(mcc PRIVATE -O3 -flto=auto -Wno-stringop-overread) # it misreads small_vector
endif()
# Most of the time that a file takes to compile goes into reading these.
set(mcc_precompiled
    <ns3/application.h> <ns3/boolean.h> <ns3/data-rate.h> <ns3/double.h> <ns3/node.h> <ns3/packet.h>
    <ns3/random-variable-stream.h> <ns3/simulator.h> <ns3/string.h> <ns3/traced-callback.h> <ns3/uinteger.h>
    <boost/circular_buffer.hpp> <boost/container/flat_map.hpp> <boost/container/flat_set.hpp>
    <boost/container/small_vector.hpp> <boost/endian/conversion.hpp> <deque> <optional>
)
target_precompile_headers(mcc PRIVATE ${mcc_precompiled})
mcc_join_sanitized_sources(mcc "^.*/")
# What ./mcc needs to compile a user's own program or plugin against this build.
set(user_flags ${CMAKE_CXX_COMPILER} -std=c++${CMAKE_CXX_STANDARD} -O2 -I${include_dir} -idirafter ${Boost_INCLUDE_DIRS})
get_filename_component(ns3_library_dir ${core} DIRECTORY)
file(GLOB ns3_libraries ${library_head}-*${library_tail})
list(FILTER ns3_libraries EXCLUDE REGEX "-(test|${mcc_module}|visualizer)[^/]*$")
string(JOIN "\n" user_flags ${user_flags} -I${ns3_headers} SOURCE -Wl,--no-as-needed $<TARGET_FILE:mcc> -Wl,--as-needed
       ${ns3_libraries} -Wl,-rpath,${PROJECT_BINARY_DIR} -Wl,-rpath,${ns3_library_dir}
)
file(GENERATE OUTPUT user-command.txt CONTENT "${user_flags}\n")

target_link_libraries(
  mcc PUBLIC Boost::headers ns3::libcore ns3::libnetwork ns3::libinternet ns3::libpoint-to-point
             ns3::libtraffic-control ns3::libmobility ns3::libpropagation ns3::libwifi
)
