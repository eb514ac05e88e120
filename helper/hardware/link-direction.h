// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LINK_DIRECTION_H
#define MCC_LINK_DIRECTION_H

#include "ns3/loss-process.h"
#include "ns3/mcc-link.h"

namespace ns3::mcc
{

/** One way over a link: a queue, and the wire behind it. Its members mean what Link's do. */
struct LinkDirection
{
    struct Change
    {
        Time at;
        std::optional<DataRate> rate{};
        std::optional<Time> delay{};
        std::optional<double> loss{};
    };

    DataRate rate;
    Time delay;
    uint32_t limit{0};
    std::string queue{};
    std::map<std::string, std::string> queueAttributes{};
    double loss{0};
    std::vector<Change> changes{};
    std::shared_ptr<const RateTrace> trace{};
    Time traceOffset{};
    double lossBurst{0};
    Time jitter{};
    bool reorder{false};
    std::vector<LinkFailure> down{}; //!< they may overlap

    bool SuitsFastNetwork() const;
    /** Stops with a message about the link @p name if it cannot work. */
    void Check(const std::string& name) const;
    /** Null if it never loses a packet. */
    std::unique_ptr<LossProcess> MakeLosses(int64_t stream) const;
    /** Without steps that change nothing, so that those leave a packet's time exactly as it is. */
    std::map<Time, DataRate> ListRates() const;
    /** What queue discs and flows see: a trace's mean, or else the first rate above 0. */
    DataRate FindFirstRate() const;
};

} // namespace ns3::mcc

#endif // MCC_LINK_DIRECTION_H
