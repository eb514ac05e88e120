# cmake -DOUTPUT=... -DNS3_RELEASE=... -DSOURCES=... -P build-info.cmake
set(hashes "${NS3_RELEASE}")
foreach(source ${SOURCES})
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT}
     "#include \"build-info.h\"\n"
     "const char* const ns3::mcc::simulator::NS3_RELEASE = \"${NS3_RELEASE}\";\n"
     "const char* const ns3::mcc::simulator::BUILD_HASH = \"${hash}\";\n"
)
