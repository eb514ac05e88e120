// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_APPLICATION_H
#define MCC_FLOW_APPLICATION_H

#include "ns3/mcc-compat.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"
#include "ns3/traced-callback.h"

#include <optional>

namespace ns3::mcc
{

/** An attribute whose value cannot work, perhaps only beside the value of another. */
struct AttributeFault
{
    std::string attribute;
    std::string cause;
};

/**
 * One end of a flow of any protocol. It has the endpoint, and the trace sources that all protocols
 * share. Sizes are bytes on the wire, and rates are bit/s.
 */
class FlowApplication : public ApplicationWithStreams
{
  public:
    using CountCallback = void (*)(uint32_t count);
    using ReceivedCallback = void (*)(uint32_t wireBytes, Time oneWayDelay);
    using RateCallback = void (*)(double bitsPerSecond);
    using ShareCallback = void (*)(double share);
    using RoleCallback = void (*)(bool hasRole);
    using ReasonCallback = void (*)(const std::string& reason);

    static TypeId GetTypeId();

    int64_t AssignStreams(int64_t stream) override;
    /** What would stop the simulation when this application is initialised. */
    virtual std::optional<AttributeFault> FindFault() const;
    uint16_t GetPort() const;
    /** The simulated time at which it starts. StartTime counts from its installation instead. */
    Time GetBegin() const;
    /** The simulated time at which it stops, or Time::Max() if it never does. */
    Time GetEnd() const;

  protected:
    virtual void OnStart()
    {
    }

    /** Called while the endpoint is still open. */
    virtual void OnStop()
    {
    }

    virtual void OnDatagram(const Datagram& /*datagram*/)
    {
    }

    bool IsRunning() const;
    Endpoint& GetEndpoint() const;
    /** Uniform in [0, 1). */
    double Draw() const;

    /** Run @p action after @p delay, unless the application has stopped by then. */
    template <typename Action>
    void After(Time delay, Action action)
    {
        Simulator::Schedule(delay, [this, action] {
            if (IsRunning())
            {
                action();
            }
        });
    }

    void DoInitialize() override;
    void DoDispose() override;

    TracedCallback<uint32_t> m_sentTrace;
    TracedCallback<uint32_t, Time> m_receivedTrace;
    TracedCallback<uint32_t> m_lostTrace;
    TracedCallback<double> m_rateTrace;
    TracedCallback<uint32_t> m_levelTrace;
    TracedCallback<uint32_t> m_feedbackTrace;
    TracedCallback<Time> m_rttTrace;
    TracedCallback<double> m_bandwidthTrace;
    TracedCallback<double> m_lossEstimateTrace;
    TracedCallback<bool> m_representativeTrace;
    TracedCallback<const std::string&> m_quitTrace;

  private:
    // A base class does here what must happen even if a subclass's hook does not call the base's.
    virtual void CompleteStart()
    {
    }

    virtual void CompleteStop()
    {
    }

    void StartApplication() final;
    void StopApplication() final;

    uint16_t m_port{0};
    std::optional<Time> m_initializedAt;
    Ptr<Endpoint> m_endpoint;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

} // namespace ns3::mcc

#endif // MCC_FLOW_APPLICATION_H
