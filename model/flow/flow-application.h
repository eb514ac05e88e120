// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FLOW_APPLICATION_H
#define MCC_FLOW_APPLICATION_H

#include "flow-metric.h"
#include "flow-timer.h"

#include "ns3/host-clock.h"
#include "ns3/lean-trace.h"
#include "ns3/mcc-compat.h"
#include "ns3/mcc-endpoint.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simulator.h"
#include "ns3/traced-callback.h"

#include <optional>
#include <vector>

namespace ns3::mcc
{

class StandIn;

/**
 * @ingroup mcc
 * An attribute whose value cannot work, perhaps only beside the value of another.
 */
struct AttributeFault
{
    std::string attribute; //!< its name
    std::string cause;     //!< in words that follow the name in a message
};

/**
 * @ingroup mcc
 * A span of simulated time in which an application runs.
 */
struct FlowVisit
{
    Time from; //!< when it starts
    Time to;   //!< when it stops, or Time::Max() if it never does
};

/**
 * @ingroup mcc
 * One end of a flow of any protocol. It is all that a protocol knows of its host: the endpoint, the
 * clock, timers and random numbers. It also has the trace sources that all protocols share. Sizes
 * are bytes on the wire, and rates are bit/s.
 */
class FlowApplication : public ApplicationWithStreams
{
  public:
    /** @name The signatures of the trace sources */
    ///@{
    using CountCallback = void (*)(uint32_t count);
    using ReceivedCallback = void (*)(uint32_t wireBytes, Time oneWayDelay);
    using RateCallback = void (*)(double bitsPerSecond);
    using ShareCallback = void (*)(double share);
    using RoleCallback = void (*)(bool hasRole);
    using ReasonCallback = void (*)(const std::string& reason);
    using VisitCallback = void (*)(bool isRunning);
    using MetricCallback = void (*)(const MetricDefinition& metric, double value);
    ///@}

    /** @return the TypeId of this class */
    static TypeId GetTypeId();

    /**
     * @param stream the number of the first random stream to use
     * @return how many streams it uses
     */
    int64_t AssignStreams(int64_t stream) override;
    /** @return what would stop the simulation when this application is initialised */
    virtual std::optional<AttributeFault> FindFault() const;
    /** @return the UDP port of both ends */
    uint16_t GetPort() const;
    /** @return when it first starts, in simulated time. StartTime counts from its installation */
    Time GetBegin() const;
    /** @return when it last stops, in simulated time, or Time::Max() if it never does */
    Time GetEnd() const;
    /** @return the spans in which it runs, in order. The first is from StartTime to StopTime */
    std::vector<FlowVisit> GetVisits() const;
    /** @param clock the one that it uses instead of its node's, from its next start on */
    void SetClock(Ptr<const HostClock> clock);
    /** @return the metrics that MetricCounter and MetricGauge have declared on it */
    const std::vector<const MetricDefinition*>& GetMetrics() const;

  protected:
    /** A visit begins, and the endpoint is open. Give the protocol fresh state here. */
    virtual void OnStart()
    {
    }

    /** A visit ends. The endpoint is still open. */
    virtual void OnStop()
    {
    }

    /** Anything that reaches the endpoint. */
    virtual void OnDatagram(const Datagram& /*datagram*/)
    {
    }

    /** @return whether a visit is under way */
    bool IsRunning() const;
    /** @return when the visit that is under way ends, in simulated time */
    Time GetVisitEnd() const;
    /** @return the way to the network, which exists only during a visit */
    Endpoint& GetEndpoint() const;
    /**
     * Leave all channels, and use another port for the rest of this visit.
     * @param port the UDP port
     */
    void MoveToPort(uint16_t port);
    /** @return a number from its own random stream, uniform in [0, 1) */
    double Draw() const;
    /** @return the time by its host's clock */
    Time Now() const;

    /**
     * Do something later, unless the present visit has ended by then.
     * @param delay the time from now by the host's clock; a negative one counts as 0
     * @param action what to call, without arguments
     */
    template <typename Action>
    void After(Time delay, Action action)
    {
        Simulator::Schedule(ToSimulatedDelay(delay), [this, action, visit = m_endedVisits] {
            if (IsInVisit(visit))
            {
                action();
            }
        });
    }

    /** @return the bytes that the network adds to each payload; known from the first start on */
    uint32_t GetOverhead() const;

    /**
     * Count the datagram at hand as malformed, unless it could be read.
     * @param message what was read from it, such as a std::optional, or just false
     * @return @p message
     */
    template <typename Message>
    Message Vet(Message message)
    {
        if (!message)
        {
            ++m_malformed;
        }
        return message;
    }

    void DoInitialize() override;
    void DoDispose() override;

    LeanTrace<uint32_t> m_sentTrace;           //!< Sent: bytes
    LeanTrace<uint32_t> m_lostTrace;           //!< Lost: packets
    LeanTrace<double> m_rateTrace;             //!< Rate: bit/s
    LeanTrace<uint32_t> m_levelTrace;          //!< Level: layers
    LeanTrace<uint32_t> m_feedbackTrace;       //!< Feedback: bytes
    LeanTrace<Time> m_rttTrace;                //!< Rtt
    LeanTrace<double> m_lossEstimateTrace;     //!< LossEstimate: loss events a packet
    LeanTrace<bool> m_representativeTrace;     //!< Representative
    LeanTrace<const std::string&> m_quitTrace; //!< Quit: the reason
    LeanTrace<double> m_bandwidthTrace;        //!< BandwidthEstimate: bit/s
    LeanTrace<uint32_t, Time> m_receivedTrace; //!< Received: bytes, and the one-way delay

  private:
    friend class ContentSink;
    friend class FlowHandle;
    friend class FlowReceiver;
    friend FlowTimer;
    friend MetricGauge;

    // A base class does here what must happen even if a subclass's hook does not call the base's.
    virtual void CompleteStart()
    {
    }

    virtual void CompleteStop()
    {
    }

    void OpenEndpoint(uint16_t port);
    void StartApplication() final;
    void StopApplication() final;
    /** The visit from StartTime to StopTime. */
    FlowVisit GetFirstVisit() const;
    void PlanReturn(const FlowVisit& visit);
    /** End this visit, and make no other. */
    void Retire();
    /** Whether it runs, and so many visits have ended before this one. */
    bool IsInVisit(uint32_t visit) const;
    /** The timestamp of a packet that arrived at the @p simulated time. Ask once for each. */
    Time Stamp(Time simulated);
    Time ToSimulatedDelay(Time delay) const;

    uint16_t m_port{0};
    uint16_t m_openPort{0};
    uint32_t m_overhead{0};
    uint32_t m_endedVisits{0};
    Ptr<Endpoint> m_endpoint;
    Ptr<const HostClock> m_clock; //!< null if the host keeps the simulator's time
    Ptr<const HostClock> m_ownClock;
    /** In simulated time. While it lies ahead, Now() shows it, so that time never runs backwards.
     */
    Time m_lastStamp;
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    /** StartTime and StopTime as they were at the initialisation, after which ns-3 ignores them. */
    std::optional<FlowVisit> m_givenTimes;
    Time m_initializedAt;
    std::vector<FlowVisit> m_returns;
    Time m_retiredAt{Time::Max()};
    std::vector<const MetricDefinition*> m_metrics;
    const StandIn* m_standIn{nullptr};
    uint64_t m_malformed{0};
    LeanTrace<bool> m_visitTrace;
    LeanTrace<const MetricDefinition&, double> m_metricTrace;
};

} // namespace ns3::mcc

#endif // MCC_FLOW_APPLICATION_H
