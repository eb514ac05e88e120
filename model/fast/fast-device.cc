// SPDX-License-Identifier: GPL-2.0-only

#include "fast-device.h"

#include "fast-arrivals.h"
#include "fast-leaf.h"
#include "fast-stack.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(FastDevice);

namespace
{

void
AddListener(FastDevice::Listener& listeners, FastDevice::Listener added)
{
    if (!listeners)
    {
        listeners = std::move(added);
        return;
    }
    listeners = [earlier = std::move(listeners), added](uint32_t bytes, const Envelope& envelope) {
        earlier(bytes, envelope);
        added(bytes, envelope);
    };
}

} // namespace

TypeId
FastDevice::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::FastDevice")
            .SetParent<NetDevice>()
            .SetGroupName("Mcc")
            .AddAttribute("DataRate",
                          "The rate at which it sends.",
                          DataRateValue(DataRate(1)),
                          MakeDataRateAccessor(&FastDevice::SetRate, &FastDevice::GetRate),
                          MakeDataRateChecker())
            .AddAttribute("Delay",
                          "The propagation time to its peer.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&FastDevice::m_delay),
                          MakeTimeChecker(Time()));
    return tid;
}

FastDevice::FastDevice(std::unique_ptr<FastQueue> queue, uint16_t mtu)
    : m_queuesAll(queue->KeepsHistory()),
      m_queue(std::move(queue)),
      m_mtu(mtu)
{
}

void
FastDevice::Connect(FastDevice& one, FastDevice& other)
{
    one.m_peer = &other;
    other.m_peer = &one;
}

Ptr<FastDevice>
FastDevice::GetPeer() const
{
    return m_peer;
}

void
FastDevice::SetLeaf(FastLeaf* leaf)
{
    m_leaf = leaf;
}

void
FastDevice::SetLosses(std::unique_ptr<LossProcess> losses)
{
    m_losses = std::move(losses);
}

void
FastDevice::SetTiming(std::shared_ptr<WireTiming> timing)
{
    m_timing = std::move(timing);
    m_hasTiming = true;
    m_queue->SetTiming(*m_timing);
}

void
FastDevice::Watch(Listener onSent, Listener onDrop)
{
    AddListener(m_onSent, std::move(onSent));
    AddListener(m_onDrop, std::move(onDrop));
}

void
FastDevice::Forward(const FastFrame::Ref& frame)
{
    m_leaf != nullptr ? m_leaf->Post(frame) : Admit(frame);
}

void
FastDevice::Admit(const FastFrame::Ref& frame)
{
    Footprint::Note(m_leaf, m_queue);
    const Time now = Simulator::Now();
    const bool isFree = m_waiting == 0 && m_busyUntil <= now;
    if (isFree && !m_queuesAll)
    {
        PutOnWire(frame, now);
    }
    else if (!m_queue->Enqueue(frame))
    {
        Drop(*frame);
    }
    else if (isFree)
    {
        PutOnWire(m_queue->Dequeue(m_rate), now);
    }
    else if (++m_waiting == 1)
    {
        PlanNext(now);
    }
}

void
FastDevice::SendNext()
{
    const Time now = Simulator::Now();
    FastFrame::Ref frame = m_queue->Dequeue(m_rate);
    for (; m_queue->RejectsLast(); --m_waiting)
    {
        Drop(*frame);
        frame = m_queue->Dequeue(m_rate);
    }
    PutOnWire(frame, now);
    if (--m_waiting > 0)
    {
        PlanNext(now);
    }
}

void
FastDevice::PlanNext(Time now)
{
    if (m_leaf != nullptr)
    {
        m_leaf->PlanDeparture(m_busyUntil - now);
        return;
    }
    if (!m_sendNext)
    {
        m_sendNext = Ptr<EventImpl>(MakeEvent(&FastDevice::SendNext, this), false);
    }
    Simulator::ScheduleWithContext(m_nodeId, m_busyUntil - now, GetPointer(m_sendNext));
}

void
FastDevice::PutOnWire(const FastFrame::Ref& frame, Time now)
{
    if (frame->wireSize != m_lastSize)
    {
        m_lastSize = frame->wireSize;
        m_lastDuration = m_rate.CalculateBytesTxTime(m_lastSize);
    }
    const Time duration =
        m_hasTiming ? m_timing->GetTxTime(now, m_lastSize, m_rate, m_lastDuration) : m_lastDuration;
    m_busyUntil = now + duration;
    const Time jitter = m_hasTiming ? m_timing->DrawJitter(m_busyUntil + m_delay) : Time();
    const Time delay = duration + m_delay + jitter;
    m_leaf != nullptr ? m_leaf->PlanArrival(delay, frame)
                      : FastArrivals::Plan(now, delay, *m_peer, frame);
    if (m_onSent)
    {
        m_onSent(m_lastSize, frame->datagram.envelope);
    }
}

void
FastDevice::Receive(const FastFrame::Ref& frame)
{
    Footprint::Note(m_stack, m_index);
    if (m_losses && m_losses->Loses(Simulator::Now()))
    {
        m_peer->Drop(*frame);
        return;
    }
    m_stack->Receive(m_index, frame);
}

void
FastDevice::Drop(const FastFrame& frame) const
{
    if (m_onDrop)
    {
        m_onDrop(frame.wireSize, frame.datagram.envelope);
    }
}

void
FastDevice::SetRate(DataRate rate)
{
    NS_ABORT_MSG_IF(rate.GetBitRate() == 0,
                    "a device's rate cannot be 0; an outage is a LinkChange");
    m_rate = rate;
    m_lastSize = 0;
}

DataRate
FastDevice::GetRate() const
{
    return m_rate;
}

void
FastDevice::SetIfIndex(uint32_t index)
{
    m_index = index;
}

uint32_t
FastDevice::GetIfIndex() const
{
    return m_index;
}

bool
FastDevice::SetMtu(uint16_t mtu)
{
    m_mtu = mtu;
    return true;
}

uint16_t
FastDevice::GetMtu() const
{
    return m_mtu;
}

Ptr<Node>
FastDevice::GetNode() const
{
    return m_node;
}

void
FastDevice::SetNode(Ptr<Node> node)
{
    m_node = node;
    m_nodeId = node->GetId();
    m_stack = PeekPointer(node->GetObject<FastStack>());
}

void
FastDevice::DoDispose()
{
    m_node = nullptr;
    NetDevice::DoDispose();
}

} // namespace ns3::mcc
