// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CONTENT_H
#define MCC_CONTENT_H

#include "mcc-flow-helper.h"

#include "ns3/data-rate.h"
#include "ns3/file-blocks.h"

namespace ns3::mcc
{

/**
 * @ingroup mcc
 * A file that a flow delivers. Each receiver leaves when it has the file, and
 * FlowReceiver::GetFileCompletion() tells when that was.
 */
struct FileContent
{
    uint64_t size;                   //!< in bytes
    FileCode fec{FileCode::RAPTORQ}; //!< of a carousel. Reliable protocols ignore it

    /**
     * @param flow any
     * @return why Install() would refuse it, if it would
     */
    std::optional<std::string> FindFault(const Flow& flow) const;
    /**
     * Call it after setting the flow's attributes, and before adding the flow to a Recorder.
     * @param flow a multicast session, or a TCP flow without web transfers or pauses
     */
    void Install(const Flow& flow) const;
};

/**
 * @ingroup mcc
 * A live video that a flow delivers. Recorder::GetMetric() gives each receiver's `player_bps`,
 * `player_frozen`, `player_switches` and `player_startup_seconds`.
 */
struct VideoContent
{
    std::vector<DataRate> rates; //!< of the qualities, without headers, from the lowest up
    Time buffer{Seconds(2)};     //!< from filming a picture until playing it
    double fec{0};               //!< the repair symbols that multicast adds, as a share from 0 to 1
    /** A segment's length, under half of the buffer. 0 is 0.5 s, or a quarter of a short buffer. */
    Time segment{};

    /**
     * @param flow any
     * @return why Install() would refuse it, if it would
     */
    std::optional<std::string> FindFault(const Flow& flow) const;
    /**
     * Call it after setting the flow's attributes, and before adding the flow to a Recorder.
     * @param flow a multicast session, or a TCP flow without web transfers or pauses
     */
    void Install(const Flow& flow) const;
};

} // namespace ns3::mcc

#endif // MCC_CONTENT_H
