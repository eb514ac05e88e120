# Further arguments are added to the message.
function(mcc_check_ns3_version version)
  if(version MATCHES "^3\\.[0-9]+" AND CMAKE_MATCH_0 VERSION_LESS 3.37)
    message(FATAL_ERROR "mcc needs ns-3.37 or later, but this is ns-${version}." ${ARGN})
  endif()
endfunction()
