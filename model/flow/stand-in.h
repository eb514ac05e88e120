// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_STAND_IN_H
#define MCC_STAND_IN_H

#include "flow-receiver.h"

namespace ns3::mcc
{

/**
 * Takes the place of an application's protocol, which then never runs. The application still comes
 * and goes, and has its attributes and trace sources, so the recorder treats it as any other.
 */
class StandIn
{
  public:
    virtual ~StandIn() = default;

    /** As FlowReceiver's. */
    virtual bool TakesDataAt(Ipv4Address /*destination*/) const
    {
        return false;
    }

    /** On the wire. Smaller packets are control messages. */
    virtual uint32_t GetLeastDataBytes() const
    {
        return 0;
    }
};

/** What a program needs of an application whose packets are real. */
class FlowHandle
{
  public:
    explicit FlowHandle(FlowApplication& application)
        : m_application(application)
    {
    }

    static const StandIn* FindStandIn(const FlowApplication& application);

    /** Before it starts. With null it runs its protocol. */
    void SetStandIn(const StandIn* standIn) const;
    bool IsRunning() const;
    /** End this visit, and make no other. For a receiver, that says that it has its file. */
    void Retire() const;
    /** The datagrams that its protocol could not read, or that came from a stranger. */
    uint64_t CountMalformed() const;

    void TraceSent(uint32_t wireBytes) const;
    void TraceReceived(uint32_t wireBytes, Time delay) const;
    void TraceFeedback(uint32_t wireBytes) const;
    void TraceQuit(const std::string& reason) const;
    /** For the trace sources of a protocol's state. A time is in nanoseconds. */
    void TraceNumber(const std::string& source, double value) const;
    /** It passes over those of content. */
    void TraceOwnMetric(const std::string& name, double value) const;
    /** To a receiver's content. */
    void GiveSymbol(SymbolName name) const;

  private:
    FlowApplication& m_application;
};

} // namespace ns3::mcc

#endif // MCC_STAND_IN_H
