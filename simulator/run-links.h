// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RUN_LINKS_H
#define MCC_RUN_LINKS_H

#include "attributes.h"

#include "ns3/duplex-link.h"
#include "ns3/random-variable-stream.h"

namespace ns3::mcc::simulator
{

Time ToTime(const Json& nanoseconds);

/** From an entry of a run's `traces`. Throws std::invalid_argument. */
RateTrace ReadTrace(const Json& trace);

/** Reads the links of a run's file, and draws all that it gives as a range or a choice. */
class LinkReader
{
  public:
    /** It takes the traces' texts out of @p run, since they are large. */
    explicit LinkReader(Json& run);

    /** The link of the next wire. */
    DuplexLink ReadNext();
    /** What the hops that were read have drawn, as further keys of a run's answer. */
    const Json& GetDraws() const;

  private:
    /** Where in their ranges a link's values lie, from 0 to 1. Both directions have the same. */
    struct Shares
    {
        double rate{0};
        double loss{0};
        double delay{0};
        double file{0};
        double offset{0};
    };

    const Json& GetLink(size_t wire) const;
    void FindRoundTrips();
    LinkDirection ReadDirection(const Json& direction);

    const Json& m_run;
    std::vector<std::shared_ptr<const RateTrace>> m_traces;
    std::vector<Shares> m_shares; //!< of each wire
    /** Of the longest path over each wire, in nanoseconds, if limits follow drawn delays. */
    std::map<size_t, double> m_roundTrips;
    size_t m_next{0};
    Json m_draws{{"first_rates", Json::array()},
                 {"drawn_delays", Json::array()},
                 {"drawn_traces", Json::array()}};
};

} // namespace ns3::mcc::simulator

#endif // MCC_RUN_LINKS_H
