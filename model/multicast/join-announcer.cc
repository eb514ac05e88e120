// SPDX-License-Identifier: GPL-2.0-only

#include "join-announcer.h"

#include <algorithm>
#include <utility>

namespace ns3::mcc
{

JoinAnnouncer::JoinAnnouncer(const ControlLink& link, size_t capacity, Sender send)
    : m_link(link),
      m_capacity(capacity),
      m_send(std::move(send))
{
}

void
JoinAnnouncer::Change(const MembershipChange& change)
{
    SsmChannels changed;
    for (const auto& channel : change.joins)
    {
        if (m_held.insert(channel).second)
        {
            changed.push_back(channel);
        }
    }
    for (const auto& channel : change.leaves)
    {
        if (m_held.erase(channel) > 0)
        {
            changed.push_back(channel);
        }
    }
    Announce(changed, false);
    if (m_link.settings.robustness > 1)
    {
        for (const auto& channel : changed)
        {
            m_repeatsLeft[channel] = m_link.settings.robustness - 1;
        }
        PlanRepeat();
    }
}

void
JoinAnnouncer::Refresh(const ChannelSet& channels)
{
    SsmChannels held;
    std::set_intersection(channels.begin(),
                          channels.end(),
                          m_held.begin(),
                          m_held.end(),
                          std::back_inserter(held));
    Announce(held, true);
}

void
JoinAnnouncer::JoinAgain()
{
    const ChannelSet held = std::exchange(m_held, {});
    Change({{held.begin(), held.end()}, {}});
}

const ChannelSet&
JoinAnnouncer::GetHeld() const
{
    return m_held;
}

void
JoinAnnouncer::Announce(const SsmChannels& channels, bool isRefresh)
{
    MembershipChange message;
    for (const auto& channel : channels)
    {
        (m_held.count(channel) > 0 ? message.joins : message.leaves).push_back(channel);
        if (message.GetSize() == m_capacity || &channel == &channels.back())
        {
            m_send(message, isRefresh);
            message = {};
        }
    }
}

void
JoinAnnouncer::Repeat()
{
    SsmChannels channels;
    for (const auto& [channel, left] : std::exchange(m_repeatsLeft, {}))
    {
        channels.push_back(channel);
        if (left > 1)
        {
            m_repeatsLeft.emplace_hint(m_repeatsLeft.end(), channel, left - 1);
        }
    }
    Announce(channels, false);
    PlanRepeat();
}

void
JoinAnnouncer::PlanRepeat()
{
    if (!m_repeatsLeft.empty() && !m_repeat.IsSet())
    {
        m_repeat.Set(m_link.DrawDelay(m_link.settings.repeatInterval));
    }
}

} // namespace ns3::mcc
