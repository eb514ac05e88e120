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

namespace
{

using Sample = RateTrace::Sample;

/**
 * Moves @p place to the last sample that @p isBefore holds for, as it must for the first. It lies
 * just ahead as a rule, and a search of the whole trace would miss the cache at each step.
 */
template <typename Predicate>
void
Seek(const std::vector<Sample>& samples, size_t& place, Predicate isBefore)
{
    place = isBefore(samples[place]) ? place : 0;
    size_t stride = 1;
    for (; place + stride < samples.size() && isBefore(samples[place + stride]); stride *= 2)
    {
        place += stride;
    }
    const Sample* first = samples.data();
    place = std::partition_point(first + place,
                                 first + std::min(place + stride, samples.size()),
                                 isBefore) -
            first - 1;
}

} // namespace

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
    return NanoSeconds(m_samples.back().nanoseconds);
}

DataRate
RateTrace::GetMeanRate() const
{
    return {static_cast<uint64_t>(
        std::max(std::round(m_samples.back().bits / ToSeconds(GetPeriod())), 1.0))};
}

void
RateTrace::Extend(int64_t end, double bits)
{
    if (end > m_samples.back().nanoseconds)
    {
        m_samples.push_back({end, m_samples.back().bits + bits});
    }
}

double
RateTrace::CountBits(Time time, Bookmark& place) const
{
    const Sample& last = m_samples.back();
    const int64_t rounds = time.GetNanoSeconds() / last.nanoseconds;
    const int64_t rest = time.GetNanoSeconds() % last.nanoseconds;
    Seek(m_samples, place, [rest](const Sample& sample) { return sample.nanoseconds <= rest; });
    const Sample& from = m_samples[place];
    const Sample& to = m_samples[place + 1];
    const double share = static_cast<double>(rest - from.nanoseconds) /
                         static_cast<double>(to.nanoseconds - from.nanoseconds);
    return static_cast<double>(rounds) * last.bits + from.bits + share * (to.bits - from.bits);
}

Time
RateTrace::FindTime(double bits, Bookmark& place) const
{
    const Sample& last = m_samples.back();
    const double rounds = std::ceil(bits / last.bits) - 1;
    // Rounding must not take it out of the trace.
    const double rest = std::clamp(bits - rounds * last.bits, last.bits * 1e-18, last.bits);
    Seek(m_samples, place, [rest](const Sample& sample) { return sample.bits < rest; });
    const Sample& from = m_samples[place];
    const Sample& to = m_samples[place + 1];
    const double share = (rest - from.bits) / (to.bits - from.bits);
    return NanoSeconds(
        static_cast<int64_t>(rounds) * last.nanoseconds + from.nanoseconds +
        std::llround(share * static_cast<double>(to.nanoseconds - from.nanoseconds)));
}

const std::vector<Sample>&
RateTrace::GetSamples() const
{
    return m_samples;
}

} // namespace ns3::mcc
