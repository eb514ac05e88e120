// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc run.

#include "answers.h"
#include "experiment.h"

using namespace ns3::mcc::simulator;

int
main(int argc, char* argv[])
{
    const auto check = [](Json run, std::ostream& answer) {
        answer << Experiment(std::move(run)).Describe() << '\n';
    };
    const auto simulate = [](Json run, std::ostream& answer) {
        Experiment(std::move(run)).Run(answer);
    };
    const int status = Answer({argv + 1, argv + argc}, {{"check", check}, {"run", simulate}});
    ns3::Simulator::Destroy();
    return status;
}
