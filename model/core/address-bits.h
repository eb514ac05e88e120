// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ADDRESS_BITS_H
#define MCC_ADDRESS_BITS_H

#include "ns3/ipv4-address.h"

#include <type_traits>

namespace ns3::mcc
{

// Ipv4Address::Get() and IsMulticast() are logged calls into ns-3, and a packet would make a dozen.

/** The address as a number, which is its first member in every release of ns-3. */
inline uint32_t
GetBits(const Ipv4Address& address)
{
    static_assert(std::is_standard_layout_v<Ipv4Address>);
    return *reinterpret_cast<const uint32_t*>(&address);
}

inline bool
IsGroup(const Ipv4Address& address)
{
    return GetBits(address) >> 28 == 0xe;
}

} // namespace ns3::mcc

#endif // MCC_ADDRESS_BITS_H
