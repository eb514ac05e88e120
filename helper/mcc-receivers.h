// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RECEIVERS_H
#define MCC_RECEIVERS_H

#include "mcc-flow-helper.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * Visits and absences of random length, which each receiver of a flow alternates.
 */
struct Churn
{
    /** Of the lengths of both. */
    enum Distribution
    {
        EXPONENTIAL,
        PARETO,
        CONSTANT,
    };

    Time stay;                              //!< the mean length of a visit, from 1 ms up
    Time away;                              //!< the mean length of an absence, from 1 ms up
    Distribution distribution{EXPONENTIAL}; //!< of both lengths
    double shape{1.5};                      //!< of Pareto's distribution, from 1.01 up

    /**
     * Divide each receiver's time from its start to its stop, beginning with a visit. Call it after
     * setting those times, and before the run. The draws follow from the flow's name.
     * @param flow one whose receivers can come back, and have no added visits
     * @param until the end of the run, from which on no visit begins
     */
    void Install(const Flow& flow, Time until) const;
};

/**
 * @ingroup mcc
 * How the clocks of a flow's receivers differ from the simulator's.
 */
struct ClockErrors
{
    Time leastOffset{};    //!< at time 0, each clock is ahead by this at least; it may be negative
    Time greatestOffset{}; //!< and by this at most
    double driftPpm{0};    //!< each gains or loses up to so many millionths, at most 10,000
    Time noise{};          //!< the timestamp of each arrival is late by up to this, at most 1 s

    /**
     * Give each receiver a clock of its own. Other applications on its node keep theirs. All draws
     * are uniform, and follow from the flow's name.
     * @param flow any, before its receivers start
     */
    void Install(const Flow& flow) const;
};

/**
 * @ingroup mcc
 * Receivers that cheat to get more. In a layered session they hold every channel, whatever they
 * lose. In a single-rate session their feedback denies every loss and every ECN mark.
 */
struct Selfishness
{
    std::vector<uint32_t> receivers; //!< their numbers in the flow, from 0

    /** @param flow a multicast session, before its receivers start */
    void Install(const Flow& flow) const;
};

} // namespace ns3::mcc

#endif // MCC_RECEIVERS_H
