// SPDX-License-Identifier: GPL-2.0-only

#include "stock-tcp-sender.h"

#include "stock-tcp-connection.h"
#include "stock-tcp-receiver.h"
#include "stock-tcp-socket.h"

#include "ns3/boolean.h"
#include "ns3/mcc-protocol.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/tcp-congestion-ops.h"

namespace ns3::mcc
{

NS_OBJECT_ENSURE_REGISTERED(StockTcpSender);

namespace
{

bool
Register(const std::string& name, const std::string& summary, const std::string& congestion)
{
    return Protocol::Register({name,
                               ProtocolKind::TCP,
                               summary,
                               StockTcpSender::GetTypeId(),
                               StockTcpReceiver::GetTypeId(),
                               {{"Congestion", congestion}},
                               true});
}

const bool STOCK_TCP_REGISTERED =
    Register("tcp-cubic", "ns-3's own TCP with CUBIC", "ns3::TcpCubic") &&
    Register("tcp-bbr", "ns-3's own TCP with BBR", "ns3::TcpBbr") &&
    Register("tcp-newreno", "ns-3's own TCP with NewReno and SACK", "ns3::TcpNewReno");

} // namespace

TypeId
StockTcpSender::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::mcc::StockTcpSender")
            .SetParent<TcpFlowSender>()
            .SetGroupName("Mcc")
            .AddConstructor<StockTcpSender>()
            .AddAttribute("Congestion",
                          StockTcpSocket::CONGESTION_HELP,
                          StringValue("ns3::TcpCubic"),
                          MakeStringAccessor(&StockTcpSender::m_congestion),
                          MakeStringChecker())
            .AddAttribute(
                "UseEcn",
                "Whether routers may mark data instead of dropping it. With DCTCP they always may.",
                BooleanValue(false),
                MakeBooleanAccessor(&StockTcpSender::m_usesEcn),
                MakeBooleanChecker());
    return tid;
}

std::optional<AttributeFault>
StockTcpSender::FindFault() const
{
    TypeId type;
    // Not by IsChildOf: CUBIC's TypeId names a wrong parent in some releases.
    if (!TypeId::LookupByNameFailSafe(m_congestion, &type) || !type.HasConstructor() ||
        !DynamicCast<TcpCongestionOps>(ObjectFactory(m_congestion).Create()))
    {
        return AttributeFault{"Congestion", "ns-3 has no congestion control " + m_congestion};
    }
    return TcpFlowSender::FindFault();
}

uint32_t
StockTcpSender::GetHeaderSize() const
{
    return StockTcpConnection::OVERHEAD + 1 - DATAGRAM_OVERHEAD; // and one byte of data
}

uint32_t
StockTcpSender::CountBytesBeforeContent() const
{
    return StockTcpConnection::OVERHEAD;
}

Ptr<TcpConnection>
StockTcpSender::MakeConnection(const TcpOrder& order)
{
    return Create<StockTcpConnection>(*this, order, m_congestion, m_usesEcn);
}

} // namespace ns3::mcc
