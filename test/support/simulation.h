// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SIMULATION_H
#define MCC_SIMULATION_H

#include "ns3/data-rate.h"
#include "ns3/mcc-link.h"
#include "ns3/mcc-listen.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <gmock/gmock.h>

namespace ns3::mcc
{

/** A test with a simulator of its own. Times are in seconds. */
class SimulationTest : public testing::Test
{
  protected:
    SimulationTest()
    {
        RngSeedManager::SetRun(1);
    }

    ~SimulationTest() override
    {
        Simulator::Destroy();
    }

    static double Now()
    {
        return Simulator::Now().GetSeconds();
    }

    static void RunUntil(double seconds)
    {
        Simulator::Stop(Seconds(seconds) - Simulator::Now());
        Simulator::Run();
    }

    static void At(double seconds, const std::function<void()>& action)
    {
        Simulator::Schedule(Seconds(seconds) - Simulator::Now(), [action] { action(); });
    }

    static void Restart(uint64_t seed)
    {
        Simulator::Destroy();
        RngSeedManager::SetRun(seed);
    }

    static Link MakeLink(const std::string& rate, int milliseconds, uint32_t limit = 1000)
    {
        return {DataRate(rate), MilliSeconds(milliseconds), limit};
    }
};

} // namespace ns3::mcc

#endif // MCC_SIMULATION_H
