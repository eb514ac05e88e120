// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RUN_NETWORK_H
#define MCC_RUN_NETWORK_H

#include "run-links.h"

#include "ns3/mcc-flow-helper.h"
#include "ns3/mcc-topology.h"

namespace ns3::mcc::simulator
{

/** The nodes and links of a run's file, with multicast. */
class RunNetwork : public Topology
{
  public:
    /** It takes the traces' texts out of @p run. */
    explicit RunNetwork(Json& run);

    /** Wire n sends forwards on device 2n, and backwards on device 2n + 1. */
    const NetDeviceContainer& GetDevices() const;
    /** As LinkReader::GetDraws. */
    const Json& GetDraws() const;
    /**
     * For each flow, its `paths` as numbers of devices, and its `moves` before @p end: the time,
     * the receiver and its new path.
     */
    std::vector<Json> DescribePaths(const std::vector<Flow>& flows, Time end) const;

  private:
    void AddWires(Json& run);
    /** Of the wire @p first, and of the following ones that share its medium. */
    void AddMedium(const Json& wires, size_t first, const Json& medium, LinkReader& reader);
    void Capture(const Json& paths) const;

    NetDeviceContainer m_devices;
    Json m_draws;
};

} // namespace ns3::mcc::simulator

#endif // MCC_RUN_NETWORK_H
