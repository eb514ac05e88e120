// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TCP_EQUATION_H
#define MCC_TCP_EQUATION_H

#include "ns3/nstime.h"

namespace ns3::mcc
{

/**
 * The rate of TCP Reno in bit/s, after Padhye et al., with one packet an ACK and a timeout of four
 * round trips. It is infinite without loss.
 */
double TcpFriendlyRate(uint32_t packetBytes, Time rtt, double lossRate);

/** The same for a TCP whose timeout is known. */
double TcpRateWithTimeout(uint32_t packetBytes,
                          double rttSeconds,
                          double timeoutSeconds,
                          double lossRate);

/** The loss rate at which TcpFriendlyRate() is @p rate; 1 if it is never that low. */
double TcpFriendlyLoss(uint32_t packetBytes, Time rtt, double rate);

} // namespace ns3::mcc

#endif // MCC_TCP_EQUATION_H
