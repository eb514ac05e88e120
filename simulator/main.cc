// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc run.

#include "answers.h"
#include "experiment.h"

#include "ns3/fast-simulator.h"
#include "ns3/global-value.h"
#include "ns3/string.h"

using namespace ns3;
using namespace ns3::mcc::simulator;

namespace
{

Experiment
Build(Json run)
{
    if (run.at("network") == "fast")
    {
        GlobalValue::Bind("SimulatorImplementationType",
                          StringValue(mcc::FastSimulator::GetTypeId().GetName()));
    }
    Simulator::Run(); // until its first run, ns-3 keeps the address of every Time in a set
    return Experiment(std::move(run));
}

} // namespace

int
main(int argc, char* argv[])
{
    const auto check = [](Json run, std::ostream& answer) {
        answer << Build(std::move(run)).Describe() << '\n';
    };
    const auto simulate = [](Json run, std::ostream& answer) { Build(std::move(run)).Run(answer); };
    const int status = Answer({argv + 1, argv + argc}, {{"check", check}, {"run", simulate}});
    Simulator::Destroy();
    return status;
}
