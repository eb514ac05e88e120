// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SOCKET_END_H
#define MCC_SOCKET_END_H

#include "experiment.h"
#include "socket-host.h"
#include "system/lateness.h"

#include "ns3/stand-in.h"

namespace ns3::mcc::emulator
{

using simulator::Json;

/** The sender of @p flow, or else its @p receiver. */
Ptr<FlowApplication> FindEnd(const Flow& flow, std::optional<size_t> receiver);

Ipv4Address FindNodesAddress(const FlowApplication& end);

/**
 * One end of a run's flow, on a real interface and by the real clock. The whole run is built, so
 * that this end is set up just as in a simulation, but no other end does anything.
 */
class SocketEnd
{
  public:
    SocketEnd(Json run, size_t flow, std::optional<size_t> receiver, SocketHost::Settings settings);

    Ptr<FlowApplication> GetApplication() const
    {
        return m_application;
    }

    const SocketHost& GetHost() const
    {
        return *m_host;
    }

    /** Of its timers and of the datagrams that it was handed. */
    const Lateness& GetLateness() const
    {
        return m_lateness;
    }

    /**
     * @param epoch when simulated time begins, by CLOCK_MONOTONIC
     * @param isDone is asked whenever something has happened, or a signal has come
     */
    void Run(Time epoch, const std::function<bool()>& isDone);

  private:
    simulator::Experiment m_experiment;
    StandIn m_nobody;
    Ptr<FlowApplication> m_application;
    Ptr<SocketHost> m_host;
    Lateness m_lateness;
};

} // namespace ns3::mcc::emulator

#endif // MCC_SOCKET_END_H
