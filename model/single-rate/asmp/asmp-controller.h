// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ASMP_CONTROLLER_H
#define MCC_ASMP_CONTROLLER_H

#include "asmp-messages.h"
#include "asmp-rtcp.h"
#include "asmp-shared-settings.h"

#include "ns3/rate-reason.h"

#include <deque>

namespace ns3::mcc
{

/** ASMP's sender: it keeps to its lowest member's rate, and echoes each report. Rates are bit/s. */
class AsmpController
{
  public:
    struct Settings : AsmpSharedSettings
    {
        DataRate minRate;
    };

    AsmpController(const Settings& settings, double maxRate);

    /** The fields of the packet that leaves now. */
    AsmpData OnSend(Time now);
    void OnReport(Time now, ReceiverId receiver, const AsmpReport& report);
    /** Forget the members that have fallen silent. Call it once in each GetReportInterval(). */
    void CheckMembers(Time now);

    double GetRate() const;
    /** Why the rate has last changed. */
    const RateReason& GetReason() const;
    /** The mean time between one receiver's reports. */
    Time GetReportInterval() const;

  private:
    /** If the rate changes, the lowest reported rate ends @p cause, unless no member is left. */
    void FollowMembers(const char* cause);

    Settings m_settings;
    double m_maxRate;
    RtcpMembers m_members;
    double m_rate{0};
    RateReason m_reason;
    Time m_groupInterval;
    std::deque<AsmpEcho> m_waitingEchoes;
    /** Repeated until another waits, so that a lossy path gets it too. */
    AsmpEcho m_echo;
};

} // namespace ns3::mcc

#endif // MCC_ASMP_CONTROLLER_H
