// SPDX-License-Identifier: GPL-2.0-only

#include "fast-arrivals.h"

#include "fast-device.h"

namespace ns3::mcc
{

namespace
{
/** The event that was scheduled last, until it begins. */
FastArrivals* g_open = nullptr;
/** Events that have run. To make a new one costs more than the hop. */
std::vector<Ptr<FastArrivals>> g_spare;
} // namespace

FastArrivals::~FastArrivals()
{
    Close();
}

void
FastArrivals::Plan(Time now, Time delay, FastDevice& device, const FastFrame::Ref& frame)
{
    if (g_open != nullptr && g_open->m_frame == frame && g_open->m_due == now + delay)
    {
        g_open->m_others.push_back(&device);
        return;
    }
    if (g_spare.empty())
    {
        g_spare.push_back(Create<FastArrivals>());
    }
    g_open = GetPointer(g_spare.back()); // this reference is the scheduler's
    g_spare.pop_back();
    g_open->m_due = now + delay;
    g_open->m_frame = frame;
    g_open->m_first = &device;
    Simulator::ScheduleWithContext(device.GetNodeId(), delay, static_cast<EventImpl*>(g_open));
}

void
FastArrivals::Notify()
{
    Close();
    const FastFrame::Ref frame = std::move(m_frame);
    m_first->Receive(frame);
    for (FastDevice* device : std::exchange(m_others, {}))
    {
        device->Receive(frame);
    }
    g_spare.emplace_back(this);
}

void
FastArrivals::Close()
{
    if (g_open == this)
    {
        g_open = nullptr;
    }
}

} // namespace ns3::mcc
