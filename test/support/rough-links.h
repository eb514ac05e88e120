// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ROUGH_LINKS_H
#define MCC_ROUGH_LINKS_H

#include "ns3/mcc-link.h"
#include "ns3/rate-trace-parser.h"

#include <random>

namespace ns3::mcc
{

/** In Mahimahi's format, with about 300 kb/s and some long gaps. */
inline std::shared_ptr<const RateTrace>
DrawTrace(std::mt19937& random)
{
    std::string text;
    for (uint32_t line = 0, time = 0; line < 200; ++line)
    {
        time += random() % (line % 50 == 49 ? 1500 : 50);
        text += std::to_string(time) + '\n';
    }
    return std::make_shared<const RateTrace>(ParseRateTrace(text, DataRate(0)));
}

/** Gives @p link some of: a trace, bursts of loss, jitter, a way back of its own and a failure. */
inline Link
Roughen(Link link, std::mt19937& random)
{
    const auto happens = [&random] { return random() % 2 == 0; };
    if (happens())
    {
        link.changes.clear();
        link.trace = DrawTrace(random);
        link.traceOffset = MicroSeconds(random() % 9000000);
    }
    if (happens())
    {
        link.loss = 0.02;
        link.lossBurst = 1 + static_cast<double>(random() % 6);
    }
    if (happens())
    {
        link.jitter = MicroSeconds(random() % 50000);
        link.reorder = happens();
    }
    if (happens())
    {
        Link back{DataRate(30000 + random() % 100000), MicroSeconds(random() % 80000), 6};
        back.loss = 0.01;
        back.jitter = link.jitter / 2;
        link.reverse = std::make_shared<const Link>(back);
    }
    if (happens())
    {
        const Time from = MicroSeconds(2000000 + random() % 8000000);
        link.down = {{from, from + MicroSeconds(1 + random() % 3000000)}};
    }
    return link;
}

} // namespace ns3::mcc

#endif // MCC_ROUGH_LINKS_H
