// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_WEBRC_WAVES_H
#define MCC_WEBRC_WAVES_H

#include "ns3/layer-plan.h"
#include "ns3/nstime.h"

namespace ns3::mcc
{

/** A session's channels, and when each sends. Rates are packets a second. */
struct WebrcWaves
{
    /** The sender's secondary inputs (RFC 3738, 3.1.1), which its receivers know too. */
    struct Settings
    {
        double baseRate{0};     //!< BCR_P
        Time slotDuration;      //!< TSD
        Time quiescentDuration; //!< QD
        double decay{0};        //!< P
    };

    /** Of the @p layers only their total counts, as the sender's limit. */
    WebrcWaves(const LayerPlan& layers, uint32_t packetSize, Settings inputs);

    /** Of the base channel and the lowest @p waves together, as a slot begins. */
    double GetPeakRate(uint32_t waves) const;
    /** The same of all layers below @p layer. */
    double GetPeakRateBelow(uint32_t layer) const;
    /** What a layer sends in a slot, on average. */
    double CountPacketsOf(uint32_t layer) const;
    /** A rate's mean over a slot, as a share of what it is as the slot begins. */
    double GetMeanOverPeak() const;
    /** The share of a rate that is left after @p span. */
    double GetDecayOver(Time span) const;
    /** Layer 0 is the base channel, and layer 1 the wave that ends with @p slot. */
    uint16_t GetChannel(uint32_t layer, uint64_t slot) const;

    // A channel's packets are those of one curve, whose rate is the base rate at time 0: the base
    // channel sends what follows that time, and a wave what precedes it.

    /** The curve's packets from time 0 to @p seconds. Both are negative for a wave. */
    double CountPacketsUntil(double seconds) const;
    /** The inverse of CountPacketsUntil(). */
    double GetSecondsOf(double packets) const;

    Settings settings;
    double limit;            //!< SR_P
    uint32_t activeWaves{0}; //!< N
    uint64_t quiescentSlots; //!< Q
    uint64_t cycleSlots{0};  //!< T
    uint64_t basePackets{0}; //!< L

  private:
    /** The time in which a rate falls by a factor of e, in seconds. */
    double m_lifetime;
};

} // namespace ns3::mcc

#endif // MCC_WEBRC_WAVES_H
