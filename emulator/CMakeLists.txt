# Only ./mcc emulate, send and receive need these, and each is built when it is first asked for.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT TARGET ns3::libfd-net-device)
  add_custom_target(
    mcc-emulator
    COMMAND ${CMAKE_COMMAND} -E echo "The emulator needs Linux, and an ns-3 with its module fd-net-device."
    COMMAND ${CMAKE_COMMAND} -E false
    VERBATIM
  )
  return()
endif()

add_executable(
  mcc-emulator
  edge/host-device.cc edge/host-filters.cc edge/ip-packet.cc edge/network-edge.cc edge/packet-carriage.cc
  programs/command-protocol.cc programs/end-plan.cc programs/real-end.cc
  sockets/end-reports.cc sockets/live-end.cc sockets/socket-end.cc sockets/socket-host.cc
  system/child-process.cc system/isolation.cc system/real-host.cc system/system-calls.cc
  emulation.cc main.cc
)
find_package(Threads REQUIRED)
target_include_directories(mcc-emulator PRIVATE .)
target_link_libraries(mcc-emulator PRIVATE mcc-runs ns3::libfd-net-device Threads::Threads)
target_precompile_headers(mcc-emulator PRIVATE ${mcc_precompiled} <nlohmann/json.hpp> <ns3/mcc-recorder.h>)

add_executable(mcc-kernel-tcp drivers/kernel-tcp.cc)
add_executable(mcc-libnorm drivers/libnorm.cc)
target_link_libraries(mcc-libnorm PRIVATE norm)
