// SPDX-License-Identifier: GPL-2.0-only

#include "pim-asserts.h"

#include "ns3/simulator.h"

namespace ns3::mcc
{

namespace
{
constexpr int64_t REPEAT_MS = 1000;
constexpr int64_t PATIENCE_MS = 3500;
} // namespace

bool
PimAsserts::Claim::Beats(const Claim& other) const
{
    return message.metric != other.message.metric ? message.metric < other.message.metric
                                                  : other.router < router;
}

PimAsserts::PimAsserts(const ControlLink& link, ClaimFinder findClaim, Listener listener)
    : m_link(link),
      m_findClaim(std::move(findClaim)),
      m_listener(std::move(listener))
{
}

void
PimAsserts::OnDuplicate(Ipv4Address source)
{
    if (const auto own = m_winners.count(source) == 0 ? FindOwnClaim(source) : std::nullopt)
    {
        Crown(*own);
    }
}

void
PimAsserts::Receive(const PimAssert& message, Ipv4Address sender)
{
    const Ipv4Address source = message.channel.source;
    const Claim heard{message, sender, Simulator::Now()};
    const auto known = m_winners.find(source);
    const auto rival = known != m_winners.end() ? known->second : FindOwnClaim(source);
    const bool isFromWinner = rival && rival->router == sender;
    if (message.metric == PimAssert::CANCEL)
    {
        if (isFromWinner)
        {
            m_winners.erase(source);
            m_listener(source);
        }
    }
    else if (!rival || isFromWinner || heard.Beats(*rival))
    {
        Crown(heard);
    }
    else if (rival->router == m_link.address)
    {
        Crown(*rival);
    }
}

std::optional<Ipv4Address>
PimAsserts::FindOtherWinner(Ipv4Address source) const
{
    const auto winner = m_winners.find(source);
    const bool isOther = winner != m_winners.end() && winner->second.router != m_link.address;
    return isOther ? std::optional(winner->second.router) : std::nullopt;
}

std::optional<PimAsserts::Claim>
PimAsserts::FindOwnClaim(Ipv4Address source) const
{
    const auto message = m_findClaim(source);
    return message ? std::optional(Claim{*message, m_link.address, Simulator::Now()})
                   : std::nullopt;
}

void
PimAsserts::Crown(const Claim& winner)
{
    const Ipv4Address source = winner.message.channel.source;
    const auto before = FindOtherWinner(source);
    m_winners.insert_or_assign(source, winner);
    m_review.SetAtLatest(MilliSeconds(REPEAT_MS));
    if (winner.router == m_link.address)
    {
        Send(winner.message);
    }
    else if (before != winner.router)
    {
        m_listener(source);
    }
}

void
PimAsserts::Send(const PimAssert& message) const
{
    m_link.Send(PIM_PROTOCOL,
                Ipv4Address(ALL_PIM_ROUTERS),
                message.Encode(),
                {{message.channel}, {}});
}

void
PimAsserts::Review()
{
    for (const auto& [source, winner] : std::map(m_winners))
    {
        if (winner.router == m_link.address)
        {
            const bool forwards = m_findClaim(source).has_value();
            Send({winner.message.channel, forwards ? winner.message.metric : PimAssert::CANCEL});
            if (!forwards)
            {
                m_winners.erase(source);
            }
        }
        else if (Simulator::Now() - winner.heardAt >= MilliSeconds(PATIENCE_MS))
        {
            m_winners.erase(source);
            m_listener(source);
        }
    }
    if (!m_winners.empty())
    {
        m_review.Set(MilliSeconds(REPEAT_MS));
    }
}

} // namespace ns3::mcc
