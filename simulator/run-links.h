// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_RUN_LINKS_H
#define MCC_RUN_LINKS_H

#include "attributes.h"

#include "ns3/link-direction.h"
#include "ns3/random-variable-stream.h"

namespace ns3::mcc::simulator
{

Time ToTime(const Json& nanoseconds);

/** Reads the links of a run's file, and draws the rates and losses that it gives as ranges. */
class LinkReader
{
  public:
    LinkReader();

    /** Call it for each link in order. */
    DuplexLink Read(const Json& link);

  private:
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
};

} // namespace ns3::mcc::simulator

#endif // MCC_RUN_LINKS_H
