// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_EXPERIMENT_H
#define MCC_EXPERIMENT_H

#include "run-network.h"

#include "ns3/mcc-recorder.h"

namespace ns3::mcc::simulator
{

/** What only the simulator can find wrong in a run's file. No cause means: out of range. */
struct RunFault : std::runtime_error
{
    RunFault(std::string flowName, const AttributeFault& fault)
        : std::runtime_error(fault.cause),
          flow(std::move(flowName)),
          attribute(fault.attribute)
    {
    }

    std::string flow;
    /** Empty if the fault is in where the flow's ends are. */
    std::string attribute;
};

/** One run, built from its file. docs/architecture.md describes the file and both answers. */
class Experiment
{
  public:
    /** Throws RunFault. */
    explicit Experiment(Json run);

    /** Each flow's paths and the attributes that it would run with. */
    Json Describe() const;
    /** Simulate, and write the progress and then the counts, with what @p addKeys then gives. */
    void Run(
        std::ostream& answer,
        const std::function<Json()>& addKeys = [] { return Json::object(); }) const;

    const std::vector<Flow>& GetFlows() const
    {
        return m_flows;
    }

  private:
    Flow BuildFlow(const Json& flow) const;

    Json m_run;
    RunNetwork m_network;
    std::vector<Flow> m_flows;
};

} // namespace ns3::mcc::simulator

#endif // MCC_EXPERIMENT_H
