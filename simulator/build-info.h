// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_BUILD_INFO_H
#define MCC_BUILD_INFO_H

namespace ns3::mcc::simulator
{

/** Defined in a file that the build generates. */
extern const char* const NS3_RELEASE;
/** A hash of the C++ sources and that release. */
extern const char* const BUILD_HASH;

} // namespace ns3::mcc::simulator

#endif // MCC_BUILD_INFO_H
