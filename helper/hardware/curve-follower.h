// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CURVE_FOLLOWER_H
#define MCC_CURVE_FOLLOWER_H

#include "ns3/point-to-point-net-device.h"
#include "ns3/rate-curve.h"

#include <memory>

namespace ns3::mcc
{

/** Make each packet take as long on ns-3's own @p device as @p curve says. */
void FollowCurve(Ptr<PointToPointNetDevice> device, std::shared_ptr<const RateCurve> curve);

} // namespace ns3::mcc

#endif // MCC_CURVE_FOLLOWER_H
