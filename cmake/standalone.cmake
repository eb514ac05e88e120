# The library, built against an installed ns-3: what build_lib does inside an ns-3 tree.
find_package(ns3 REQUIRED)
find_package(Boost REQUIRED)

if(ns3_VERSION VERSION_LESS 3.41)
  set(CMAKE_CXX_STANDARD 17)
elseif(ns3_VERSION VERSION_LESS 3.46)
  set(CMAKE_CXX_STANDARD 20)
else()
  set(CMAKE_CXX_STANDARD 23)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
add_compile_options(-Wall -Wextra)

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
target_include_directories(mcc PUBLIC ${include_dir})
target_link_libraries(
  mcc PUBLIC Boost::headers ns3::libcore ns3::libnetwork ns3::libinternet ns3::libpoint-to-point
             ns3::libtraffic-control
)
