// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_TFMCC_ECHOES_H
#define MCC_TFMCC_ECHOES_H

#include "tfmcc-messages.h"

#include <map>

namespace ns3::mcc
{

/** Chooses the one report that each data packet echoes (RFC 4654, 3.5). */
class TfmccEchoes
{
  public:
    void OnReport(Time now, ReceiverId receiver, const TfmccReport& report);
    /** Fill in the echo of @p data, whose other fields are set. @p clr is 0 if there is none. */
    void Echo(Time now, ReceiverId clr, TfmccData& data);

  private:
    struct Heard
    {
        TfmccReport report;
        Time at;
        bool isEchoed{false};
    };

    /** Those not yet echoed, and the CLR's last. */
    std::map<ReceiverId, Heard> m_reports;
    ReceiverId m_lastEchoedClr{0};
    Time m_clrEchoedAt;
};

} // namespace ns3::mcc

#endif // MCC_TFMCC_ECHOES_H
