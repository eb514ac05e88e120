find_package(Boost REQUIRED)
build_lib(
  LIBNAME mcc
  SOURCE_FILES ${mcc_sources}
  HEADER_FILES ${mcc_headers}
  LIBRARIES_TO_LINK ${libinternet} ${libpoint-to-point} ${libtraffic-control}
)
include_directories(SYSTEM ${Boost_INCLUDE_DIRS})
