// SPDX-License-Identifier: GPL-2.0-only

#include "rate-trace.h"

#include "mcc-seconds.h"
#include "rate-trace-parser.h"

#include "ns3/abort.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace ns3::mcc
{

std::shared_ptr<const RateTrace>
RateTrace::Read(const std::string& path, DataRate unit)
{
    const std::ifstream file(path);
    NS_ABORT_MSG_UNLESS(file, path << ": cannot be read");
    std::ostringstream text;
    text << file.rdbuf();
    try
    {
        return std::make_shared<const RateTrace>(ParseRateTrace(text.str(), unit));
    }
    catch (const std::invalid_argument& fault)
    {
        NS_FATAL_ERROR(path << ": " << fault.what());
    }
}

Time
RateTrace::GetPeriod() const
{
    return NanoSeconds(m_edges.back());
}

DataRate
RateTrace::GetMeanRate() const
{
    return {
        static_cast<uint64_t>(std::max(std::round(m_bits.back() / ToSeconds(GetPeriod())), 1.0))};
}

void
RateTrace::Extend(Time end, double bits)
{
    if (end > GetPeriod())
    {
        m_edges.push_back(end.GetNanoSeconds());
        m_bits.push_back(m_bits.back() + bits);
    }
}

double
RateTrace::CountBits(Time time) const
{
    const auto [rounds, rest] = std::div(time.GetNanoSeconds(), m_edges.back());
    const size_t end = std::upper_bound(m_edges.begin(), m_edges.end(), rest) - m_edges.begin();
    const double share = static_cast<double>(rest - m_edges[end - 1]) /
                         static_cast<double>(m_edges[end] - m_edges[end - 1]);
    return static_cast<double>(rounds) * m_bits.back() + m_bits[end - 1] +
           share * (m_bits[end] - m_bits[end - 1]);
}

Time
RateTrace::FindTime(double bits) const
{
    const double total = m_bits.back();
    const double rounds = std::ceil(bits / total) - 1;
    const double rest = std::clamp(bits - rounds * total, total * 1e-18, total); // against rounding
    const size_t end = std::lower_bound(m_bits.begin(), m_bits.end(), rest) - m_bits.begin();
    const double share = (rest - m_bits[end - 1]) / (m_bits[end] - m_bits[end - 1]);
    return NanoSeconds(static_cast<int64_t>(rounds) * m_edges.back() + m_edges[end - 1] +
                       std::llround(share * static_cast<double>(m_edges[end] - m_edges[end - 1])));
}

} // namespace ns3::mcc
