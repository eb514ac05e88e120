// SPDX-License-Identifier: GPL-2.0-only

#include "fast-arrivals.h"

#include "fast-device.h"

namespace ns3::mcc
{

namespace
{
/** The event that was scheduled last, until it begins. */
FastArrivals* g_open = nullptr;
} // namespace

FastArrivals::FastArrivals(Time due, FastFrame::Ref frame)
    : m_due(due),
      m_frame(std::move(frame))
{
}

FastArrivals::~FastArrivals()
{
    Close();
}

void
FastArrivals::Plan(Time now, Time delay, FastDevice& device, const FastFrame::Ref& frame)
{
    if (g_open == nullptr || g_open->m_frame != frame || g_open->m_due != now + delay)
    {
        g_open = new FastArrivals(now + delay, frame);
        Simulator::Schedule(delay, Ptr<EventImpl>(g_open, false));
    }
    g_open->m_devices.push_back(&device);
}

void
FastArrivals::Notify()
{
    Close();
    for (FastDevice* device : m_devices)
    {
        device->Receive(m_frame);
    }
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
