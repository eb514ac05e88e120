# The module's one source list. Each unit is a header and, unless it needs none, a .cc file.
set(mcc_units
    model/core/mcc-alarm
    model/core/mcc-compat
    model/core/mcc-listen
    model/core/mcc-named-stream
    model/core/mcc-wire
    model/multicast/igmp-host
    model/multicast/igmp-message
    model/multicast/igmp-router
    model/multicast/ipv4-ssm-routing
    model/multicast/join-announcer
    model/multicast/mcc-endpoint
    model/multicast/membership-table
    model/multicast/multicast-control
    model/multicast/multicast-trees
    model/multicast/pim-interface
    model/multicast/pim-message
    model/multicast/ssm-channel
    model/multicast/udp-endpoint-factory
    model/flow/departure-tag
    model/flow/flow-application
    model/flow/flow-receiver
    model/flow/flow-sender
    model/flow/mcc-protocol
    model/estimators/bunch-probe
    model/estimators/loss-window
    model/estimators/tcp-equation
    model/layered/layer-plan
    model/layered/layered-header
    model/layered/layered-receiver
    model/layered/layered-sender
    model/layered/era/era-announcement
    model/layered/era/era-controller
    model/layered/era/era-receiver
    model/layered/era/era-sender
    model/traffic/cbr-traffic
    model/traffic/rate-steps
    model/traffic/reno-receiver
    model/traffic/reno-sender
    model/traffic/reno-timeout
    model/traffic/reno-window
    model/traffic/traffic-header
    helper/mcc-drop-watcher
    helper/mcc-flow-helper
    helper/mcc-link
    helper/mcc-path
    helper/mcc-recorder
    helper/mcc-topology
    helper/multicast-helper
    helper/shortest-path-routing
)

set(mcc_headers)
set(mcc_sources)
foreach(unit ${mcc_units})
  list(APPEND mcc_headers ${unit}.h)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${unit}.cc)
    list(APPEND mcc_sources ${unit}.cc)
  endif()
endforeach()
